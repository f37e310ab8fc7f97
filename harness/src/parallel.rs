//! Jobs on several threads.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

const STACK_BYTES: usize = 16 << 20;

/// As many as were asked for, or else one for each core.
pub fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    let cores = || thread::available_parallelism().ok();
    asked.or_else(cores).map_or(1, usize::from)
}

/// The items are begun in their order, and the results keep it.
pub fn in_parallel<T: Sync, R: Send + Sync>(
    items: &[T],
    threads: usize,
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let slots: Vec<_> = items.iter().map(|item| (item, OnceLock::new())).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((item, slot)) = slots.get(next.fetch_add(1, Ordering::Relaxed)) {
            slot.get_or_init(|| job(item));
        }
    };
    thread::scope(|scope| {
        let start = |_: &usize| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .is_ok()
        };
        if (0..threads.min(items.len())).take_while(start).count() == 0 {
            work();
        }
    });
    let result = |(_, slot): (_, OnceLock<R>)| slot.into_inner().expect("every item was taken");
    slots.into_iter().map(result).collect()
}
