//! What a client asks for on a new channel, and what it says of its terminal.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use russh::{ChannelMsg, ChannelReadHalf};
use termini::TermInfo;

use crate::config::{Capabilities, ColourDepth};
use crate::hosts::server::{Appearance, Permissions, remote_window};
use crate::widgets::Window;

const MAX_COMMAND_BYTES: usize = 4096;
/// In the order in which they count.
const LOCALE: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];
const COLOURS: [&str; 2] = ["COLORTERM", "NO_COLOR"];

#[derive(Clone, Debug, Default)]
pub(super) struct ChannelRequest {
    /// Empty for a shell.
    command: Vec<u8>,
    /// `None` without a terminal.
    pub(super) window: Option<Window>,
    term: String,
    variables: HashMap<&'static str, String>,
}

impl ChannelRequest {
    /// `None` if the channel closes before it has asked for a shell or a command.
    pub(super) async fn read(
        channel: &mut ChannelReadHalf,
        permissions: &Permissions,
    ) -> Option<ChannelRequest> {
        let mut request = ChannelRequest::as_asked(channel).await?;
        request.window.take_if(|_| !permissions.has_terminal);
        if let Some(forced) = &permissions.command {
            request.command = forced.clone().into();
        }
        Some(request)
    }

    async fn as_asked(channel: &mut ChannelReadHalf) -> Option<ChannelRequest> {
        let mut request = ChannelRequest::default();
        loop {
            match channel.wait().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    request.term = term;
                    request.window = Some(remote_window(col_width, row_height));
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    request.window = request.window.and(Some(remote_window(col_width, row_height)));
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. }
                    if !variable_value.is_empty() =>
                {
                    let known =
                        LOCALE.into_iter().chain(COLOURS).find(|name| *name == variable_name);
                    request.variables.extend(known.zip(Some(variable_value)));
                }
                ChannelMsg::RequestShell { .. } => return Some(request),
                ChannelMsg::Exec { command, .. } => {
                    return Some(ChannelRequest { command, ..request });
                }
                ChannelMsg::Close => return None,
                _ => {}
            }
        }
    }

    pub(super) fn command(&self) -> Result<&str> {
        ensure!(
            self.command.len() <= MAX_COMMAND_BYTES,
            "a command has at most {MAX_COMMAND_BYTES} bytes"
        );
        str::from_utf8(&self.command).context("the command is not UTF-8")
    }

    /// Many clients send no locale, and nearly all of those have UTF-8.
    pub(super) fn appearance(&self) -> Result<Appearance> {
        // terminfo would take any other name for a path.
        let is_a_name = self.term.starts_with(|c: char| c.is_ascii_alphabetic())
            && self.term.chars().all(|c| c.is_ascii_alphanumeric() || "-+._".contains(c));
        let terminal = is_a_name.then(|| TermInfo::from_name(&self.term).ok()).flatten();
        let claims_rgb = matches!(
            self.variables.get("COLORTERM").map(String::as_str),
            Some("truecolor" | "24bit")
        );
        let locale = LOCALE.iter().find_map(|name| self.variables.get(name));
        let is_utf8 =
            locale.is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"));
        let capabilities = Capabilities {
            colours: ColourDepth::of(terminal, claims_rgb)?,
            has_unicode: is_utf8 && self.term != "linux",
        };
        Ok(Appearance { capabilities, wants_no_colour: self.variables.contains_key("NO_COLOR") })
    }
}

/// All of a command's standard input. `on_part` is told the size of each part as it comes.
pub(super) async fn read_input(
    channel: &mut ChannelReadHalf,
    limit: usize,
    on_part: impl Fn(usize),
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        match channel.wait().await {
            Some(ChannelMsg::Data { data }) => {
                on_part(data.len());
                bytes.extend_from_slice(&data);
            }
            Some(ChannelMsg::Eof) => return Ok(bytes),
            Some(ChannelMsg::Close) | None => bail!("the input was cut short"),
            Some(_) => {}
        }
        ensure!(bytes.len() <= limit, "the input is larger than the limit of {limit} bytes");
    }
}
