//! Where programs cannot be confined. `linux/` takes the place of this file where they can.

use std::io;
use std::path::Path;
use std::process::Command;

use super::{Breach, CannotConfine, Sandbox};

pub(super) fn prepare() -> Result<(), CannotConfine> {
    Err(CannotConfine("that needs Linux, on x86-64 or Arm64".to_owned()))
}

/// There is no program here that would have to.
pub fn give_way(_cores: usize) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A confined program, of which there are none here.
#[derive(Debug)]
pub enum Confined {}

impl Confined {
    pub(super) fn new(_: &Sandbox, _: &mut Command) -> io::Result<Confined> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn watch(&mut self, _leader: u32) -> io::Result<()> {
        match *self {}
    }

    pub fn breach(&self) -> Option<Breach> {
        match *self {}
    }

    pub fn scratch_folder(&self) -> &Path {
        match *self {}
    }
}
