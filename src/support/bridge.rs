//! From a [`Resumable`] to a rayon iterator over the items that it has left.

use rayon::iter::plumbing::UnindexedConsumer;
use rayon::prelude::*;

use super::parallel::drive;
use super::resumable::{Resumable, Steps};
use super::split::Split;
use super::step::Step;

/// The parallel form of `I`.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Parallel<I>(pub(crate) I);

/// A parallel iterator over what `read` makes of each find.
pub struct Bridge<S: Steps, T> {
    pub stream: Resumable<S, S::Found>,
    pub read: fn(&S, S::Found) -> T,
}

impl<S: Steps, T> Iterator for Bridge<S, T> {
    type Item = Step<T>;

    #[inline]
    fn next(&mut self) -> Option<Step<T>> {
        Some(self.stream.step()?.map(|found| (self.read)(self.stream.steps(), found)))
    }
}

impl<S: Steps + Split, T> Split for Bridge<S, T> {
    fn split(&mut self) -> Option<Self> {
        Some(Self { stream: self.stream.split()?, read: self.read })
    }
}

impl<S: Steps<Found: Send> + Split + Send, T: Send> ParallelIterator for Bridge<S, T> {
    type Item = T;

    fn drive_unindexed<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
        drive(self, consumer)
    }
}

/// Makes `IntoParallelIterator` of a struct whose field `stream` is a [`Resumable`]. After `by` comes
/// what makes its steps [`Split`], if they don't yet. The methods in braces go to its `ParallelIterator`.
macro_rules! parallel_iterator {
    ([$($generics:tt)*] $name:ty => $item:ty $(, by $splitting:path)? {
        $($short_cuts:item)*
    }) => {
        impl<$($generics)*> rayon::iter::IntoParallelIterator for $name {
            type Iter = $crate::parallel::Parallel<Self>;
            type Item = $item;

            fn into_par_iter(self) -> Self::Iter {
                $crate::parallel::Parallel(self)
            }
        }

        impl<$($generics)*> rayon::iter::ParallelIterator for $crate::parallel::Parallel<$name> {
            type Item = $item;

            fn drive_unindexed<C>(self, consumer: C) -> C::Result
            where
                C: rayon::iter::plumbing::UnindexedConsumer<$item>,
            {
                let read = $crate::support::resumable::Steps::output;
                let stream = self.0.stream$(.map_steps($splitting))?;
                $crate::support::bridge::Bridge { stream, read }.drive_unindexed(consumer)
            }

            $($short_cuts)*
        }
    };
}
pub(crate) use parallel_iterator;
