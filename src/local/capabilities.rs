//! What this process's terminal can show, as its environment and terminfo say.

use anyhow::{Result, bail};
use termini::{NumberCapability, StringCapability, TermInfo};

use crate::config::{Capabilities, ColourDepth};

/// A terminal that terminfo does not know, as on Windows, is taken to be a recent one.
pub(crate) fn capabilities() -> Result<Capabilities> {
    let count = match TermInfo::from_env() {
        Ok(terminal) if terminal.raw_string_cap(StringCapability::CursorAddress).is_none() => {
            bail!("TERM names a terminal that cannot move its cursor, and the arcade needs that");
        }
        Ok(terminal) => terminal.number_cap(NumberCapability::MaxColors).unwrap_or(0),
        Err(_) => 256,
    };
    let colours = match count {
        ..8 => ColourDepth::None,
        8..16 => ColourDepth::Basic(8),
        16..256 => ColourDepth::Basic(16),
        _ if anstyle_query::truecolor() => ColourDepth::Rgb,
        _ => ColourDepth::Indexed,
    };
    Ok(Capabilities { colours, has_unicode: supports_unicode::supports_unicode() })
}
