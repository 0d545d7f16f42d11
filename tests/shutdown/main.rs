//! Through the C ABI: destroying what other threads use, and shutting down with nothing left.
//!
//! It counts the whole process's memory and threads, so it is one test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::SeqCst};
use wayfield_calls::c::*;
use wayfield_calls::{ok, out, status};

static BYTES: AtomicIsize = AtomicIsize::new(0);

/// On Apple's systems the standard library puts each static lock on the heap at its first use, and the pool has five.
const LOCK_BYTES: isize = if cfg!(target_vendor = "apple") { 5 * 64 } else { 0 };

struct Counting;

// SAFETY: it passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.fetch_add(layout.size() as isize, SeqCst);
        // SAFETY: passed on from the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size() as isize, SeqCst);
        // SAFETY: passed on from the caller.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn request() -> wf_path_request {
    wf_path_request { goal: wf_cell { x: 150, y: 0 }, ..Default::default() }
}

fn new_map() -> wf_map {
    out!(wf_map_create(&wf_map_desc { width: 160, height: 160, ..Default::default() }))
}

fn fill(map: wf_map, [x, y, width, height]: [i32; 4], terrain: u8) -> i32 {
    status!(wf_map_fill_terrain(map, &wf_rect { x, y, width, height }, terrain))
}

fn cost(query: wf_query, map: wf_map) -> Result<f64, i32> {
    let mut info = wf_path_info::default();
    let status = status!(wf_find_path(query, map, &request(), &mut info));
    if status == WF_OK { Ok(info.cost) } else { Err(status) }
}

/// Two threads shut down at once, and neither may find an object left when its own call returns.
fn shut_down_twice_at_once() {
    for _ in 0..20_000 {
        let _: wf_path = out!(wf_path_create());
    }
    let (last, both_here): (wf_query, _) = (out!(wf_query_create()), std::sync::Barrier::new(2));
    let shut_down = || {
        both_here.wait();
        ok!(wf_shutdown());
        status!(wf_query_set_cache(last, 0))
    };
    let statuses = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(shut_down)).map(|thread| thread.join().unwrap())
    });
    assert_eq!(statuses, [WF_ERROR_INVALID_HANDLE; 2]);
}

/// Three threads search and one edits, until `end` takes the map from them.
fn pull_the_map_away(end: impl FnOnce(wf_map) -> i32) {
    let (map, answers) = (new_map(), &AtomicUsize::new(0));
    std::thread::scope(|scope| {
        let search = |query| {
            scope.spawn(move || {
                loop {
                    match cost(query, map) {
                        Ok(cost) => assert_eq!(cost, 150.0),
                        Err(status) => break status,
                    }
                    answers.fetch_add(1, SeqCst);
                }
            })
        };
        let [a, b, c] = [(); 3].map(|()| search(out!(wf_query_create())));
        let edit = move |terrain| fill(map, [70, 70, 9, 9], terrain);
        let editor = scope.spawn(move || (0..2).cycle().map(edit).find(|&status| status != 0).unwrap());
        while answers.load(SeqCst) < 20 && !a.is_finished() {
            std::thread::yield_now();
        }
        assert_eq!(end(map), 0);
        assert_eq!([a, b, c, editor].map(|thread| thread.join().unwrap()), [WF_ERROR_INVALID_HANDLE; 4]);
    });
}

/// `parking_lot` keeps one table for the process, sized by the most threads that have waited at once. This
/// gives it its full size before anything is counted.
fn grow_the_table_of_waiting_threads() {
    let (arrived, all_here) = (parking_lot::Mutex::new(0), parking_lot::Condvar::new());
    let wait = || {
        let mut arrived = arrived.lock();
        *arrived += 1;
        all_here.notify_all();
        all_here.wait_while(&mut arrived, |arrived| *arrived < 16);
    };
    std::thread::scope(|scope| [(); 16].map(|()| scope.spawn(wait)).map(|thread| thread.join().unwrap()));
}

/// Whether the process comes to have no worker. A thread stays listed for a moment after it has been joined.
fn workers_are_gone() -> bool {
    let is_worker = |task: std::fs::DirEntry| {
        std::fs::read_to_string(task.path().join("comm")).is_ok_and(|name| name.starts_with("wayfield "))
    };
    (0..1000).any(|_| {
        let any = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten().any(is_worker);
        std::thread::sleep(std::time::Duration::from_millis(any.into()));
        !any
    })
}

#[test]
fn shutdowns_leave_no_thread_byte_or_live_handle() {
    grow_the_table_of_waiting_threads();
    let before = BYTES.load(SeqCst);
    for _ in 0..5 {
        pull_the_map_away(|map| status!(wf_map_destroy(map)));
        pull_the_map_away(|_| status!(wf_shutdown()));
        shut_down_twice_at_once();
    }
    let mut old = None;
    for round in 0..100 {
        ok!(wf_pool_set_workers(round % 5));
        let (map, query) = (new_map(), out!(wf_query_create()));
        let layer = out!(wf_influence_create(map));
        let mut job = wf_job::default();
        for priority in 0..12 {
            assert_eq!(fill(map, [12 * priority, 20, 5, 120], 0), WF_OK);
            job = out!(wf_job_begin_path(map, &request()));
            ok!(wf_pool_submit(job, priority));
        }
        if round % 7 == 0 {
            assert_eq!(cost(query, map), Ok(150.0));
        }
        if let Some((old_map, old_query, layer, job)) = old.replace((map, query, layer, job)) {
            assert_eq!([cost(query, old_map), cost(old_query, map)], [Err(WF_ERROR_INVALID_HANDLE); 2]);
            assert_eq!(
                status!([wf_influence_destroy(layer), wf_job_cancel(job)]),
                [WF_ERROR_INVALID_HANDLE; 2]
            );
        }
        assert!(BYTES.load(SeqCst) > before);
        assert_eq!(status!([wf_shutdown(), wf_shutdown()]), [WF_OK; 2]);
        assert!(workers_are_gone(), "round {round}");
        let left = BYTES.load(SeqCst) - before;
        assert!((0..=LOCK_BYTES).contains(&left), "round {round} left {left} bytes");
    }
}
