//! One `genawaiter` generator that runs a whole recursion, so that a child needs none of its own.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use genawaiter::rc::{Co, Gen};

use super::Generator;
use super::frame::Frame;

pub type Coroutine<'a, T> = Gen<Message<'a, T>, (), Stack<'a, T>>;

/// Makes a coroutine that runs `root` and its descendants.
#[inline]
pub fn start<T>(root: Frame<'_, T>) -> Coroutine<'_, T> {
    Gen::new(|co| {
        let outlet = Outlet { co, has_sent: Cell::new(false), child: Cell::new(None) };
        Stack { top: Some(root), outlet: Rc::new(outlet) }
    })
}

/// What a body yields through `genawaiter`.
pub enum Message<'a, T> {
    Item(T),
    /// A child that was iterated before `yield_from` got it. Its bodies hold the [`Outlet`] of its own
    /// coroutine, so they can't move to the parent's stack. [`Generator::wait_for`] runs it instead.
    HalfUsed(Box<Generator<'a, T>>),
}

/// Shared by a [`Stack`] and its bodies. A body that pauses notes here why: to yield, or to run a child.
pub struct Outlet<'a, T> {
    co: Co<Message<'a, T>>,
    /// Set by each yield. A body that pauses without this or a child is waiting for some other future,
    /// which nothing would ever wake.
    has_sent: Cell<bool>,
    /// The frame to push, from [`call`](Self::call).
    child: Cell<Option<Frame<'a, T>>>,
}

impl<'a, T> Outlet<'a, T> {
    /// Yields `message`, and pauses the body until the coroutine is resumed.
    pub async fn send(&self, message: Message<'a, T>) {
        self.has_sent.set(true);
        self.co.yield_(message).await;
    }

    /// Pauses the body until `child` has run to its end.
    pub fn call(&self, child: Frame<'a, T>) -> impl Future<Output = ()> {
        let mut child = Some(child);
        poll_fn(move |_| {
            if child.is_none() {
                return Poll::Ready(());
            }
            self.child.set(child.take());
            Poll::Pending
        })
    }
}

/// The bodies that have begun and not ended. Polling it runs them until one sends a message.
pub struct Stack<'a, T> {
    /// The innermost body. Each frame links to its parent.
    top: Option<Frame<'a, T>>,
    outlet: Rc<Outlet<'a, T>>,
}

impl<'a, T> Stack<'a, T> {
    fn push(&mut self, mut frame: Frame<'a, T>) {
        *frame.parent() = self.top.take();
        self.top = Some(frame);
    }

    fn pop(&mut self) {
        self.top = self.top.as_mut().and_then(|top| top.parent().take());
    }
}

impl<T> Future for Stack<'_, T> {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        while let Self { top: Some(top), outlet } = &mut *self {
            if top.body().poll(outlet, context).is_ready() {
                self.pop();
            } else if outlet.has_sent.take() {
                return Poll::Pending;
            } else if let Some(child) = outlet.child.take() {
                self.push(child);
            } else {
                panic!(
                    "a generator awaited something other than a yield: its body can wait only for \
                     `yield_`, `yield_from` and `yield_all` on its own `Yielder`"
                );
            }
        }
        Poll::Ready(())
    }
}

impl<T> Drop for Stack<'_, T> {
    /// Drops children before their parents, in a loop, so that a deep recursion can't overflow the call
    /// stack.
    fn drop(&mut self) {
        while self.top.is_some() {
            self.pop();
        }
    }
}
