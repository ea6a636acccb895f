//! `cargo bench -- engine`, `-- ranking`, `-- arena`, `-- http`, `-- field`, `-- store` and `-- training` print
//! figures for the pages under `docs/`. Each is a ratio against a baseline in the same run.

mod arena;
mod class;
mod containers;
mod engine;
mod field;
mod http;
mod index;
mod redis;
mod store;
mod training;

use std::time::Instant;

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    if is_wanted("engine") {
        engine::run();
    }
    if is_wanted("field") {
        field::run();
    }
    if is_wanted("ranking") {
        index::run()?;
    }
    if is_wanted("arena") {
        arena::run();
    }
    if wanted.iter().any(|word| word == "http") {
        http::run()?;
    }
    if is_wanted("store") {
        store::run()?;
    }
    if is_wanted("training") {
        training::run()?;
    }
    if is_wanted("class") {
        class::run()?;
    }
    Ok(())
}

/// The median nanoseconds that `work` takes, over `rounds` fresh results of `prepare`.
fn nanos<T>(rounds: usize, mut prepare: impl FnMut() -> T, mut work: impl FnMut(&mut T)) -> f64 {
    let round = |_| {
        let mut subject = prepare();
        let began = Instant::now();
        work(std::hint::black_box(&mut subject));
        began.elapsed().as_nanos() as f64
    };
    let mut times: Vec<f64> = (0..rounds).map(round).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}
