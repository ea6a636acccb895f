//! The containers that one would try first, each looking a player up in one table.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, LinkedList, VecDeque};
use std::hint::black_box;

use crate::nanos;

pub type Row = (String, u32);

pub fn sort(rows: &mut [Row]) {
    rows.sort_by_key(|row| Reverse(row.1));
}

/// The nanoseconds of a look-up in both `tables`, whose rows are in no order, for each container.
pub fn look_ups(tables: &[Vec<Row>; 2], name: &str) -> [(&'static str, f64); 5] {
    let sort_and_find = |rows: &mut [Row]| {
        sort(rows);
        black_box(rows.iter().position(|row| row.0 == name).unwrap());
    };
    let scores = |rows: &Vec<Row>| rows.iter().cloned().collect::<HashMap<String, u32>>();
    let ordered = |rows: &Vec<Row>| {
        (
            scores(rows),
            rows.iter()
                .map(|(name, score)| ((Reverse(*score), name.clone()), ()))
                .collect::<BTreeMap<_, _>>(),
        )
    };
    [
        ("`Vec`, sorted at look-up", in_both(tables, Vec::clone, |rows| sort_and_find(rows))),
        (
            "`VecDeque`, sorted at look-up",
            in_both(
                tables,
                |rows| VecDeque::from(rows.clone()),
                |rows| sort_and_find(rows.make_contiguous()),
            ),
        ),
        (
            "`LinkedList`, sorted at look-up",
            in_both(
                tables,
                |rows| LinkedList::from_iter(rows.clone()),
                |list| {
                    let mut rows = Vec::from_iter(std::mem::take(list));
                    sort_and_find(&mut rows);
                    list.extend(rows);
                },
            ),
        ),
        (
            "`BTreeMap`, counting those above",
            in_both(tables, ordered, |(scores, order)| {
                black_box(order.range(..(Reverse(scores[name]), name.to_owned())).count());
            }),
        ),
        (
            "`HashMap`, counting those above",
            in_both(tables, scores, |scores| {
                let own = scores[name];
                black_box(scores.values().filter(|&&score| score > own).count());
            }),
        ),
    ]
}

fn in_both<T>(
    tables: &[Vec<Row>; 2],
    fill: impl Fn(&Vec<Row>) -> T,
    look_up: impl Fn(&mut T),
) -> f64 {
    nanos(3, || tables.each_ref().map(&fill), |both| both.iter_mut().for_each(&look_up))
}
