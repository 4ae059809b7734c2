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
//! [`Yielder::yield_from`] hands the child to the outermost generator, which keeps all bodies on a
//! stack of its own and resumes only the innermost. So an item costs the same at any depth, and
//! depth costs no call stack.
//!
//! # Limits
//!
//! - A child can't borrow its parent's local variables. Move or clone them into it, or iterate it in
//!   place with [`Yielder::yield_all`]. State that parent and child both change needs a `RefCell`.
//! - A generator is neither `Send` nor `Clone`.
//! - A generator that has been moved into another, and not yet passed to `yield_from`, is dropped by
//!   a nested call, like a `Box` in a `Box`. A chain of 100,000 wrapped that way in a loop can
//!   overflow the call stack. Children made inside their parent's body have no such limit.

use std::cell::{Cell, RefCell};
use std::collections::LinkedList;
use std::fmt;
use std::future::poll_fn;
use std::iter::FusedIterator;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use genawaiter::GeneratorState;
use genawaiter::rc::{Co, Gen};

/// An iterator over what an async closure yields. It may borrow for `'a`.
///
/// See the [module](self) for an example and the limits.
#[must_use = "generators are lazy and do nothing unless consumed"]
pub struct Generator<'a, T> {
    /// `None` once the first item has been asked for.
    unstarted: Option<Body<'a, T>>,
    running: Option<Box<Coroutines<'a, T>>>,
}

type Body<'a, T> = Box<dyn FnOnce(Yielder<'a, T>) -> Frame<'a> + 'a>;
type Frame<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

impl<'a, T: 'a> Generator<'a, T> {
    /// Makes a generator of `body`, none of which runs before the first item is asked for.
    ///
    /// # Panics
    ///
    /// Iterating panics if `body` waits for anything but its own [`Yielder`].
    pub fn new<F>(body: impl FnOnce(Yielder<'a, T>) -> F + 'a) -> Self
    where
        F: Future<Output = ()> + 'a,
    {
        Self { unstarted: Some(Box::new(|co| Box::pin(body(co)))), running: None }
    }
}

impl<T> Iterator for Generator<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let Coroutines(coroutines) =
            &mut **self.running.get_or_insert_with(|| Box::new(Coroutines(LinkedList::new())));
        if let Some(body) = self.unstarted.take() {
            coroutines.push_back(Coroutine::new(body));
        }
        loop {
            match coroutines.back_mut()?.generator.resume() {
                GeneratorState::Yielded(Message::Item(item)) => return Some(item),
                GeneratorState::Yielded(Message::HalfUsed(mut child)) => {
                    coroutines.append(&mut child.0)
                }
                GeneratorState::Complete(()) => drop(coroutines.pop_back()),
            }
        }
    }
}

impl<T> FusedIterator for Generator<'_, T> {}

impl<T> fmt::Debug for Generator<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}

/// What the body of a [`Generator`] yields through.
pub struct Yielder<'a, T>(Rc<Outlet<'a, T>>);

impl<'a, T> Yielder<'a, T> {
    /// Yields one item, and goes on when the next is asked for.
    pub fn yield_(&mut self, item: T) -> impl Future<Output = ()> {
        pause(move || self.0.send(Message::Item(item)))
    }

    /// Yields all that is left of `child`, at a cost per item that does not depend on depth.
    pub fn yield_from(&mut self, child: Generator<'a, T>) -> impl Future<Output = ()> {
        pause(move || match child.running {
            Some(half_used) => self.0.send(Message::HalfUsed(half_used)),
            None => self.0.request.set(child.unstarted.map(Request::Call)),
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

impl<T> fmt::Debug for Yielder<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Yielder").finish_non_exhaustive()
    }
}

/// Runs `before` and then pauses the body, once.
fn pause(before: impl FnOnce()) -> impl Future<Output = ()> {
    let mut before = Some(before);
    poll_fn(move |_| {
        let Some(before) = before.take() else { return Poll::Ready(()) };
        before();
        Poll::Pending
    })
}

/// What goes out through `genawaiter`.
enum Message<'a, T> {
    Item(T),
    HalfUsed(Box<Coroutines<'a, T>>),
}

/// Why a body has paused.
enum Request<'a, T> {
    Send,
    Call(Body<'a, T>),
}

struct Outlet<'a, T> {
    co: Co<Message<'a, T>>,
    request: Cell<Option<Request<'a, T>>>,
}

impl<'a, T> Outlet<'a, T> {
    fn send(&self, message: Message<'a, T>) {
        self.request.set(Some(Request::Send));
        // The message is out already. This future would only pause the body, which `pause` does.
        drop(self.co.yield_(message));
    }
}

/// Outermost first. A half-used child brings its own, which a linked list takes in one step.
struct Coroutines<'a, T>(LinkedList<Coroutine<'a, T>>);

impl<T> Drop for Coroutines<'_, T> {
    /// Drops children before their parents, as unwinding a recursion would.
    fn drop(&mut self) {
        while let Some(innermost) = self.0.pop_back() {
            innermost.frames.take().into_iter().rev().for_each(drop);
        }
    }
}

/// One `genawaiter` generator that runs a whole stack of bodies, which saves each an allocation.
struct Coroutine<'a, T> {
    generator: Gen<Message<'a, T>, (), Stack<'a, T>>,
    frames: Frames<'a>,
}

/// The bodies that have begun and not ended, outermost first.
type Frames<'a> = Rc<RefCell<Vec<Frame<'a>>>>;

impl<'a, T> Coroutine<'a, T> {
    fn new(body: Body<'a, T>) -> Self {
        let frames = Frames::default();
        let generator = Gen::new(|co| {
            let outlet = Rc::new(Outlet { co, request: Cell::new(None) });
            frames.borrow_mut().push(body(Yielder(Rc::clone(&outlet))));
            Stack { frames: Rc::clone(&frames), outlet }
        });
        Self { generator, frames }
    }
}

/// Runs the innermost body until one sends a message.
struct Stack<'a, T> {
    frames: Frames<'a>,
    outlet: Rc<Outlet<'a, T>>,
}

impl<T> Future for Stack<'_, T> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let mut frames = self.frames.borrow_mut();
        while let Some(frame) = frames.last_mut() {
            if frame.as_mut().poll(context).is_ready() {
                frames.pop();
                continue;
            }
            match self.outlet.request.take() {
                Some(Request::Send) => return Poll::Pending,
                Some(Request::Call(child)) => frames.push(child(Yielder(Rc::clone(&self.outlet)))),
                None => panic!(
                    "a generator awaited something other than a yield: its body can wait only for \
                     `yield_`, `yield_from` and `yield_all` on its own `Yielder`"
                ),
            }
        }
        Poll::Ready(())
    }
}
