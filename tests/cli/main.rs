//! Tests of the real binary, with one module for each topic.

mod battlesnake;
mod common;
#[cfg(unix)]
mod display;
#[cfg(unix)]
mod terminal;

#[cfg(unix)]
mod arcade;
mod arena;
mod batches;
#[cfg(unix)]
mod bots;
mod check;
#[cfg(target_os = "linux")]
mod class;
mod daily;
mod decision;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod field;
mod files;
#[cfg(unix)]
mod keyboards;
mod league;
mod manual;
#[cfg(unix)]
mod marks;
#[cfg(unix)]
mod outputs;
mod pipe;
mod records;
mod rule_sets;
#[cfg(unix)]
mod signals;
mod sim;
mod stored;
#[cfg(unix)]
mod terminals;
#[cfg(target_os = "linux")]
mod tournament;
mod twists;

#[cfg(all(unix, feature = "server"))]
mod backups;
#[cfg(all(unix, feature = "server"))]
mod browser;
#[cfg(all(unix, feature = "server"))]
mod challenges;
#[cfg(all(unix, feature = "server"))]
mod crashes;
#[cfg(all(unix, feature = "server"))]
mod database_urls;
#[cfg(all(unix, feature = "server"))]
mod guards;
#[cfg(all(target_os = "linux", feature = "server"))]
mod ladder;
#[cfg(all(unix, feature = "server"))]
mod laptop;
#[cfg(all(unix, feature = "server"))]
mod openssh;
#[cfg(all(unix, feature = "server"))]
mod outages;
#[cfg(all(unix, feature = "server"))]
mod outside;
#[cfg(all(unix, feature = "server"))]
mod owner;
#[cfg(all(unix, feature = "server"))]
mod pilot_server;
#[cfg(all(unix, feature = "server"))]
mod serving;
#[cfg(all(unix, feature = "server"))]
#[allow(dead_code, reason = "the load generator uses the rest")]
mod ssh;
#[cfg(all(unix, feature = "server"))]
mod stored_leagues;
#[cfg(all(unix, feature = "server"))]
mod visiting;
#[cfg(all(unix, feature = "server"))]
mod web;
