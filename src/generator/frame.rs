//! A generator's body and the link to its parent, in one allocation.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::Yielder;
use super::coroutine::Outlet;

/// One call in a recursion of generators.
pub struct Frame<'a, T: 'a>(Pin<Box<Node<'a, T, dyn Body<'a, T> + 'a>>>);

pin_project! {
    struct Node<'a, T, B: ?Sized> {
        parent: Option<Frame<'a, T>>,
        #[pin]
        body: B,
    }
}

impl<'a, T> Frame<'a, T> {
    pub fn new<F>(closure: impl FnOnce(Yielder<'a, T>) -> F + 'a) -> Self
    where
        F: Future<Output = ()> + 'a,
    {
        // Allocating first lets the node be built in place. `Box::pin` would copy all its bytes.
        let memory = Box::new_uninit();
        let body = Stage::Closure { closure: Some(closure) };
        Self(Box::<Node<_, Stage<_, F>>>::into_pin(Box::write(memory, Node { parent: None, body })))
    }

    /// The frame that goes on when this one ends.
    pub fn parent(&mut self) -> &mut Option<Self> {
        self.0.as_mut().project().parent
    }

    pub fn body(&mut self) -> Pin<&mut (dyn Body<'a, T> + 'a)> {
        self.0.as_mut().project().body
    }
}

/// A [`Stage`], whatever the types of its closure and future.
pub trait Body<'a, T> {
    /// Polls the future. The first call makes it, by calling the closure.
    fn poll(self: Pin<&mut Self>, outlet: &Rc<Outlet<'a, T>>, context: &mut Context) -> Poll<()>;
}

pin_project! {
    #[project = PinnedStage]
    /// A body before and after it starts. The `Option` lets the closure be moved out and called.
    enum Stage<C, F> {
        Closure { closure: Option<C> },
        Future { #[pin] future: F },
    }
}

impl<'a, T: 'a, C, F> Body<'a, T> for Stage<C, F>
where
    C: FnOnce(Yielder<'a, T>) -> F,
    F: Future<Output = ()>,
{
    fn poll(
        mut self: Pin<&mut Self>,
        outlet: &Rc<Outlet<'a, T>>,
        context: &mut Context,
    ) -> Poll<()> {
        loop {
            match self.as_mut().project() {
                PinnedStage::Future { future } => return future.poll(context),
                PinnedStage::Closure { closure } => {
                    let closure = closure.take().expect("a generator was resumed after a panic");
                    self.set(Stage::Future { future: closure(Yielder(Rc::clone(outlet))) });
                }
            }
        }
    }
}
