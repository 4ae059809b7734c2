//! A stack of levels for the ordered streams.

use std::task::Poll;

#[derive(Clone, Debug)]
pub struct DepthFirst<I> {
    pub levels: Vec<I>,
}

pub struct Resumed<'a, I, N, G>(&'a mut Vec<I>, N, G);

impl<I: Iterator> DepthFirst<I> {
    pub fn resume<N, G>(&mut self, next_states: N, is_goal: G) -> Resumed<'_, I, N, G>
    where
        N: FnMut(&I::Item) -> I,
        G: FnMut(&I::Item) -> bool,
    {
        Resumed(&mut self.levels, next_states, is_goal)
    }
}

impl<I: Iterator, N: FnMut(&I::Item) -> I, G: FnMut(&I::Item) -> bool> Resumed<'_, I, N, G> {
    pub fn advance(&mut self, steps: usize) -> Poll<Option<I::Item>> {
        for _ in 0..steps {
            let Some(level) = self.0.last_mut() else { return Poll::Ready(None) };
            let Some(state) = level.next() else {
                self.0.pop();
                continue;
            };
            let (is_goal, children) = (self.2(&state), self.1(&state));
            if children.size_hint().1 != Some(0) {
                self.0.push(children);
            }
            if is_goal {
                return Poll::Ready(Some(state));
            }
        }
        Poll::Pending
    }

    pub fn next(&mut self) -> Option<I::Item> {
        let Poll::Ready(item) = self.advance(usize::MAX) else { unreachable!() };
        item
    }
}
