//! Searches that can be spread over frames.
//!
//! Each is an `async fn` that pauses after every few tens of microseconds of work. Pausing changes
//! no number, so the answer is the same however the search is run.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The estimated seconds of the processor between two pauses.
pub(super) const SLICE: f64 = 2e-5;

/// A search that has yet to give its answer. It may be sent to another thread.
#[must_use]
pub struct Search<T>(Option<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T> Search<T> {
    pub(super) fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Some(Box::pin(work)))
    }

    /// Works for some tens of microseconds. Gives the answer once, when it has been found.
    pub fn advance(&mut self) -> Option<T> {
        poll(self.0.as_mut()?.as_mut()).inspect(|_| self.0 = None)
    }

    /// Does all the rest of the work. None if [`Self::advance`] has given the answer already.
    pub fn finish(self) -> Option<T> {
        self.0.map(run)
    }

    /// The same search, whose answer goes through `convert`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + Send + 'static) -> Search<U>
    where
        T: 'static,
    {
        self.0.map_or(Search(None), |work| Search::new(async move { convert(work.await) }))
    }
}

/// Does all of `work` at once.
pub(super) fn run<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(answer) = poll(work.as_mut()) {
            return answer;
        }
    }
}

/// Hands control back to whoever runs the search.
pub(super) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

fn poll<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}
