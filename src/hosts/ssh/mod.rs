//! The door for `ssh`. A connection has a [`login`], and then a [`channel`] for each command or
//! visit.

mod channel;
mod handler;
mod host_key;
mod login;
mod request;
mod terminal;

pub(crate) use host_key::HostKey;

use std::collections::HashSet;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{Config, start_stream};
use russh::{Disconnect, Error, MethodKind, MethodSet, cipher, kex, mac};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::io::InspectReader;

use super::server::{ServerState, throttled};
use handler::SshHandler;
use login::{Login, LoginRecord};

const CHANNELS: usize = 4;
const METHODS: [MethodKind; 2] = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
/// For a client to read its last words and hang up.
const LINGER: Duration = Duration::from_millis(500);

/// It takes what a default sshd takes. The client's order of preference decides.
pub(crate) fn config(host_key: HostKey, admits_guests: bool) -> Config {
    let mut config = Config::default();
    config.keys = host_key.with_companion();
    config.methods = MethodSet::from(&METHODS[..if admits_guests { 2 } else { 1 }]);
    config.preferred.kex.to_mut().extend([
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
        kex::DH_G16_SHA512,
        kex::DH_G18_SHA512,
    ]);
    config.preferred.cipher.to_mut().push(cipher::AES_128_GCM);
    config.preferred.mac.to_mut().extend([mac::HMAC_SHA1_ETM, mac::HMAC_SHA1]);
    // There is no password to guess, so a refusal need not be slow.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 64;
    config.max_channels = CHANNELS;
    config.window_size = 32 << 10;
    config.channel_buffer_size = 16;
    config.event_buffer_size = 2;
    // Every wait has a limit of our own.
    config.inactivity_timeout = None;
    config
}

/// Serves one connection to its end.
pub(crate) async fn serve(
    server: Arc<ServerState>,
    config: Arc<Config>,
    stream: TcpStream,
    address: IpAddr,
) {
    let Some(admission) = server.admit(address) else { return };
    let (limits, record) = (server.limits, Arc::new(LoginRecord::default()));
    let (opened, mut channels) = mpsc::unbounded_channel();
    let login = Login::new(Arc::clone(&server), address, admission, Arc::clone(&record));
    let handler = SshHandler { login, started: HashSet::new(), opened };
    let ((reader, writer, input), listener) = (throttled(stream), Arc::clone(&record));
    let reader = InspectReader::new(reader, move |bytes| listener.hear(bytes));
    let report = |cause: Option<String>| {
        if let Some(cause) = record.refusal(cause) {
            server.log_refusal(address, &cause);
        }
    };
    let too_slow = || Some(format!("no login within {:?}", limits.login));

    let mut deadline = pin!(sleep(limits.login));
    let starting = start_stream(config, tokio::io::join(reader, writer), handler);
    let (connection, ssh) = match Box::pin(timeout(limits.login, starting)).await {
        Ok(Ok(started)) => started,
        Ok(Err(error)) => return report(cause_of(&error)),
        Err(_) => return report(too_slow()),
    };
    let (mut ssh, mut running) = (Box::pin(ssh), JoinSet::new());
    let mut is_closing = server.is_closing.subscribe();
    loop {
        tokio::select! {
            biased;
            ended = &mut ssh => break report(ended.err().as_ref().and_then(cause_of)),
            Some((client, channel)) = channels.recv() => {
                running.spawn(channel::run(client, channel, Arc::clone(&input)));
            }
            // A client hangs up when it has passed all output on, which a slow reader holds up.
            Some(ended) = running.join_next() => deadline.set(sleep(match ended {
                Ok(Ok(())) if !*is_closing.borrow() => limits.idle,
                _ => LINGER,
            })),
            _ = is_closing.changed() => deadline.set(sleep(LINGER)),
            () = &mut deadline, if running.is_empty() => {
                // Without this, a client that still holds output would drop it and report success.
                let words = "closed by the server".to_owned();
                let farewell = connection.disconnect(Disconnect::ByApplication, words, String::new());
                let _told_or_gone = timeout(LINGER, async { tokio::join!(farewell, &mut ssh) }).await;
                break report(too_slow().filter(|_| !*is_closing.borrow()));
            }
        }
    }
    // The visits see their channels close, and save their games.
    drop(ssh);
    while running.join_next().await.is_some() {}
}

/// `None` if the client only hung up, as a check of the port does.
fn cause_of(error: &Error) -> Option<String> {
    (!matches!(error, Error::IO(_) | Error::Disconnect)).then(|| error.to_string())
}
