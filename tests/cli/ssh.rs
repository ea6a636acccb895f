//! An SSH client with a screen. The server's unit tests and the load generator use it too.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use russh::client::{self, Config, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::time::timeout;

use super::display::Display;

pub const PATIENCE: Duration = Duration::from_secs(30);

/// The same number gives the same key.
pub fn key(number: u32) -> PrivateKey {
    let mut seed = [7; 32];
    seed[..4].copy_from_slice(&number.to_le_bytes());
    Ed25519Keypair::from_seed(&seed).into()
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

pub struct Link(pub Handle<Trusting>);

impl Link {
    /// With the [`key`] of that number, or with none.
    pub async fn open(server: SocketAddr, user: &str, key_number: Option<u32>) -> Result<Link> {
        let mut config = Config::default();
        config.nodelay = true;
        config.window_size = 64 << 10;
        let mut handle = client::connect(Arc::new(config), server, Trusting).await?;
        let is_in = match key_number {
            Some(number) => {
                let key = PrivateKeyWithHashAlg::new(Arc::new(key(number)), None);
                handle.authenticate_publickey(user, key).await?.success()
            }
            None => {
                let answer = handle.authenticate_keyboard_interactive_start(user, None).await?;
                matches!(answer, KeyboardInteractiveAuthResponse::Success)
            }
        };
        ensure!(is_in, "permission denied");
        Ok(Link(handle))
    }

    /// Runs a command without a terminal, to its end.
    pub async fn run(&self, command: &str, input: &str) -> Output {
        let mut channel = self.0.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        let _it_may_have_ended = channel.data_bytes(input.to_owned()).await;
        let _it_may_have_ended = channel.eof().await;
        let (mut out, mut err, mut code) = (Vec::new(), Vec::new(), None);
        while let Some(message) = timeout(PATIENCE, channel.wait()).await.unwrap() {
            match message {
                ChannelMsg::Data { data } => out.extend(data),
                ChannelMsg::ExtendedData { data, .. } => err.extend(data),
                ChannelMsg::ExitStatus { exit_status } => code = Some(exit_status),
                _ => {}
            }
        }
        let [out, err] = [out, err].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { out, err, code }
    }

    /// Runs a command, or with an empty one the shell, in a terminal of 80x24.
    pub async fn enter(self, command: &str) -> Screen {
        self.enter_on("xterm-256color", [80, 24], &[], command).await
    }

    pub async fn enter_on(
        self,
        term: &str,
        [columns, rows]: [u32; 2],
        variables: &[(&str, &str)],
        command: &str,
    ) -> Screen {
        let channel = self.0.channel_open_session().await.unwrap();
        channel.request_pty(true, term, columns, rows, 0, 0, &[]).await.unwrap();
        for &(name, value) in variables {
            channel.set_env(false, name, value).await.unwrap();
        }
        match command {
            "" => channel.request_shell(true).await.unwrap(),
            _ => channel.exec(true, command).await.unwrap(),
        }
        let side = |side: u32| side.clamp(24, 300) as u16;
        let display = Display::new(side(columns.max(80)), side(rows));
        Screen { channel, display, bytes: 0, code: None, link: self }
    }
}

#[derive(Debug)]
pub struct Output {
    pub out: String,
    pub err: String,
    pub code: Option<u32>,
}

pub struct Screen {
    pub channel: Channel<Msg>,
    pub display: Display,
    pub bytes: usize,
    code: Option<u32>,
    pub link: Link,
}

impl Screen {
    pub async fn type_in(&mut self, keys: &str) -> &mut Screen {
        self.channel.data_bytes(keys.to_owned()).await.unwrap();
        self.display.awaits_answer = true;
        self
    }

    pub fn text(&self) -> String {
        self.display.text()
    }

    /// Takes in the next message. False once the channel has closed.
    pub async fn read(&mut self) -> bool {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                self.display.receive(&data);
                self.bytes += data.len();
            }
            Some(ChannelMsg::ExitStatus { exit_status }) => self.code = Some(exit_status),
            Some(_) => {}
            None => return false,
        }
        true
    }

    pub async fn until(&mut self, what: &str, is_shown: impl Fn(&str) -> bool) -> &mut Screen {
        self.display.begin_wait(what, &is_shown);
        let wait = async { while !is_shown(&self.text()) && self.read().await {} };
        let _checked_below = timeout(PATIENCE, wait).await;
        assert!(is_shown(&self.text()), "no {what:?} in:\n{}", self.text());
        self
    }

    pub async fn shows(&mut self, text: &str) -> &mut Screen {
        self.until(text, |screen| screen.contains(text)).await
    }

    /// Clicks where the screen shows `text`.
    pub async fn click(&mut self, text: &str) -> &mut Screen {
        self.shows(text).await;
        let mut rows = (1..).zip(self.display.screen().rows(0, u16::MAX));
        let found =
            rows.find_map(|(row, line)| Some((row, line.split_once(text)?.0.chars().count() + 1)));
        drop(rows);
        let (row, column) = found.unwrap();
        self.type_in(&format!("\x1b[<0;{column};{row}M")).await
    }

    /// The exit code, once the session has ended and given the terminal back.
    pub async fn ends(&mut self) -> Option<u32> {
        timeout(PATIENCE, async { while self.read().await {} }).await.unwrap();
        self.display.awaits_answer = false;
        let screen = self.display.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.code
    }
}
