//! The memory of `Zmica<N>`, counted by an allocator, which is why this test has its own binary.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use zmica::Direction::{Down, Left, Right, Up};
use zmica::{Score, Zmica};

thread_local! {
    /// For each thread, because tests run side by side.
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// All the bytes that a game asks for, freed or not, until it has gone `laps` times in a circle.
fn bytes_after<const N: usize>(laps: usize) -> usize {
    let before = ALLOCATED.get();
    let mut game = black_box(Zmica::<N>::new());
    assert!([Right; 3].into_iter().all(|direction| game.step(direction)));
    for _ in 0..laps {
        assert!([Right, Down, Left, Up].into_iter().all(|direction| game.step(direction)));
    }
    assert_eq!(game.score(), Score(1), "the laps pass no food");
    ALLOCATED.get() - before + size_of_val(&game)
}

#[test]
fn a_huge_board_costs_what_a_tiny_one_does() {
    let tiny = bytes_after::<5>(10);
    assert!((size_of::<Zmica<5>>() + 1..1024).contains(&tiny), "{tiny} bytes");
    assert_eq!(bytes_after::<1_000_000>(10), tiny);
    assert_eq!(bytes_after::<1_000_000_000>(10), tiny);
}

#[test]
fn steps_allocate_nothing() {
    assert_eq!(bytes_after::<1_000_000>(250_000), bytes_after::<1_000_000>(10));
}
