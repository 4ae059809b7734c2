//! Recursive generators, with the `yield from` that Rust lacks.
//!
//! ```
//! use queens::generator::Generator;
//!
//! fn countdown(n: u32) -> Generator<'static, u32> {
//!     Generator::new(async move |mut co| {
//!         if n > 0 {
//!             co.yield_(n).await;
//!             co.yield_from(countdown(n - 1)).await;
//!         }
//!     })
//! }
//!
//! assert!(countdown(3).eq([3, 2, 1]));
//! assert_eq!(countdown(1_000_000).last(), Some(1));
//! ```
//!
//! [`Yielder::yield_from`] puts the child on a stack on the heap, and only the top of that stack is
//! resumed. So an item costs the same at any depth, and depth costs no call stack. The
//! [guide](crate::guide::generators) shows when to use a generator, and the ways to recurse.
//!
//! # Limits
//!
//! - A child passed to `yield_from` can't borrow its parent's local variables. Move or clone them
//!   into it, or [recurse another way](crate::guide::generators#three-ways-to-recurse).
//! - A generator is neither `Send` nor `Clone`.
//! - Dropping a generator that was moved into another, and not yet passed to `yield_from`, takes a
//!   nested call, as for a `Box` in a `Box`. So dropping a chain of 100,000, each moved into the next,
//!   can overflow the call stack. Children made inside their parent's body have no such limit.

mod coroutine;
mod frame;

use std::collections::LinkedList;
use std::iter::FusedIterator;
use std::mem;
use std::rc::Rc;

use genawaiter::GeneratorState;

use coroutine::{Coroutine, Message, Outlet};
use frame::Frame;

/// An iterator over what an async closure yields. It may borrow for `'a`.
///
/// See the [module](self) for an example and the limits.
#[derive(derive_more::Debug)]
#[debug("Generator {{ .. }}")]
#[must_use = "generators are lazy and do nothing unless consumed"]
pub struct Generator<'a, T> {
    /// The body, until the first item is asked for. A child that goes to `yield_from` before that
    /// runs on its parent's coroutine, and never makes one of its own.
    unstarted: Option<Frame<'a, T>>,
    /// `None` before the first item is asked for, and after the last.
    running: Option<Coroutine<'a, T>>,
    /// The coroutines that wait for a [half-used](Message::HalfUsed) child to end, innermost first;
    /// usually none. Such a child may bring a list of its own, and linked lists append in constant time.
    waiting: LinkedList<Coroutine<'a, T>>,
}

impl<'a, T> Generator<'a, T> {
    /// Makes a generator of `body`, none of which runs before the first item is asked for.
    ///
    /// # Panics
    ///
    /// Iterating panics if `body` waits for anything but its own [`Yielder`].
    pub fn new<F>(body: impl FnOnce(Yielder<'a, T>) -> F + 'a) -> Self
    where
        F: Future<Output = ()> + 'a,
    {
        Self { unstarted: Some(Frame::new(body)), running: None, waiting: LinkedList::new() }
    }

    /// Wraps this half-used child in a frame that sends it to the outermost generator.
    #[cold]
    fn into_frame(self) -> Frame<'a, T> {
        Frame::new(async move |co| co.0.send(Message::HalfUsed(Box::new(self))).await)
    }

    /// Runs `child` next, and goes on with what is running now when `child` has ended.
    #[cold]
    fn wait_for(&mut self, child: Self) {
        let mut parent = mem::replace(self, child);
        self.waiting.extend(parent.running);
        self.waiting.append(&mut parent.waiting);
        // The child may have ended already.
        self.running = self.running.take().or_else(|| self.waiting.pop_front());
    }
}

impl<T> Iterator for Generator<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if let Some(root) = self.unstarted.take() {
            self.running = Some(coroutine::start(root));
        }
        loop {
            match self.running.as_mut()?.resume() {
                GeneratorState::Yielded(Message::Item(item)) => return Some(item),
                GeneratorState::Yielded(Message::HalfUsed(child)) => self.wait_for(*child),
                GeneratorState::Complete(()) => self.running = self.waiting.pop_front(),
            }
        }
    }
}

impl<T> FusedIterator for Generator<'_, T> {}

/// What the body of a [`Generator`] yields through.
#[derive(derive_more::Debug)]
pub struct Yielder<'a, T>(#[debug(skip)] Rc<Outlet<'a, T>>);

impl<'a, T> Yielder<'a, T> {
    /// Yields one item, and goes on when the next is asked for.
    pub fn yield_(&mut self, item: T) -> impl Future<Output = ()> {
        self.0.send(Message::Item(item))
    }

    /// Yields all that is left of `child`, at a cost per item that does not depend on depth.
    // Out of line, returning the future through memory costs a recursion up to a sixth of its time.
    #[inline(always)]
    pub fn yield_from(&mut self, child: Generator<'a, T>) -> impl Future<Output = ()> {
        self.0.call(match child {
            Generator { unstarted: Some(frame), .. } => frame,
            half_used => half_used.into_frame(),
        })
    }

    /// Yields each of `items`, taking them one at a time. They may borrow the body's locals.
    ///
    /// ```
    /// # use queens::generator::Generator;
    /// let text = String::from("one two");
    /// let words = Generator::new(async |mut co| co.yield_all(text.split(' ')).await);
    /// assert!(words.eq(["one", "two"]));
    /// ```
    pub async fn yield_all(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.yield_(item).await;
        }
    }
}
