//! What the doors of a server share: who may come in, how much they may take, and their visit to
//! the arcade, which is the same session as at this machine's own terminal. `docs/hosting` is its
//! manual.

mod authorized_keys;
mod command;
mod identity;
mod key_options;
mod limits;
mod offline;
mod quotas;
mod remote_host;
#[cfg(test)]
mod tests;
mod throttle;
mod visit;

pub(crate) use authorized_keys::{AuthorizedKeys, KeyList, Permissions, fingerprint};
pub(crate) use command::{Interpreter, Opener, Printed, VisitorCommand};
pub(crate) use identity::{Caller, Identity};
pub(crate) use limits::Limits;
pub(crate) use quotas::Admission;
pub(crate) use remote_host::{Leaving, Received, Transport, or_never, remote_window};
pub(crate) use throttle::throttled;
pub(crate) use visit::{Appearance, FAULT, Visit};

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::ssh::{self, HostKey};
use super::web::{TrustedProxies, WebDoor};
use crate::config::ConfigPaths;
use crate::os::{self, Signal};
use crate::services::{Allowance, Folders, JudgeProcess, LadderOptions, Services, Webhook};
use quotas::{Permits, Quotas};
use zmica_core::league::LeagueZone;
use zmica_core::text::printable;
use zmica_store::Database;

/// What the system may hold for a client that has stopped reading.
const SEND_BUFFER_BYTES: u32 = 32 << 10;
const BACKLOG: u32 = 1024;
/// How long the end waits for visitors to be told.
const FAREWELL_PATIENCE: Duration = Duration::from_secs(5);
/// For reading themes and mazes.
const FILE_THREADS: usize = 4;
/// So that knocking cannot fill the disk. After a burst, the log takes so many refusals a second.
const REFUSALS_LOGGED: (f64, f64) = (2.0, 500.0);

pub(crate) struct Options {
    pub(crate) listen: SocketAddr,
    pub(crate) web: Option<(SocketAddr, TrustedProxies)>,
    pub(crate) database: Database,
    /// The data folder, where games wait for the database.
    pub(crate) data: PathBuf,
    /// Visitors may choose the mazes and themes beside it. The settings in it are not theirs.
    pub(crate) config: ConfigPaths,
    pub(crate) host_key: HostKey,
    pub(crate) authorized_keys: Option<AuthorizedKeys>,
    pub(crate) time_zone: Option<LeagueZone>,
    pub(crate) webhook: Option<Webhook>,
    /// With the command that starts its judge.
    pub(crate) ladder: Option<(LadderOptions, Command)>,
    pub(crate) limits: Limits,
    pub(crate) interpreter: Interpreter,
}

/// What every link and visit shares.
pub(crate) struct ServerState {
    pub(crate) services: Services,
    pub(crate) authorized_keys: Option<AuthorizedKeys>,
    pub(crate) limits: Limits,
    pub(crate) is_closing: watch::Sender<bool>,
    config: ConfigPaths,
    quotas: Quotas,
    interpreter: Interpreter,
    /// Marked when an account may have been renamed or banned.
    roster: watch::Sender<()>,
    refusals_logged: Allowance,
    /// Games that members send are taken in turns, so that they crowd out no others.
    importing: tokio::sync::Mutex<()>,
}

impl ServerState {
    /// `None`, and a line in the log, if there is no room for another connection from `address`.
    pub(crate) fn admit(&self, address: IpAddr) -> Option<Arc<Admission>> {
        self.logged(self.quotas.admit(address), address)
    }

    /// A proxy brings everybody, so it counts only against the limits on all.
    pub(crate) fn admit_proxy(&self, address: IpAddr) -> Option<Arc<Admission>> {
        self.logged(self.quotas.admit_proxy(), address)
    }

    fn logged(&self, admission: Option<Admission>, address: IpAddr) -> Option<Arc<Admission>> {
        if admission.is_none() {
            self.log_refusal(address, "too many connections");
        }
        admission.map(Arc::new)
    }

    /// Takes one of the sessions that there is room for, until the result is dropped.
    pub(crate) fn begin_session(&self, caller: &Caller) -> Result<Permits> {
        let permits = caller.admission.begin_session();
        permits.inspect_err(|full| self.log_refusal(caller.address, &full.to_string()))
    }

    pub(crate) fn log_refusal(&self, address: IpAddr, cause: &str) {
        if self.refusals_logged.has(1.0) {
            self.refusals_logged.spend(1.0);
            tracing::warn!(%address, "refused: {}", printable(cause));
        }
    }

    pub(crate) async fn interpret(&self, line: &str) -> Result<VisitorCommand> {
        let (interpreter, line) = (Arc::clone(&self.interpreter), line.to_owned());
        off_the_loop(move || interpreter(&line)).await
    }
}

/// Runs what reads a file or takes a while, where it holds up nobody's game.
pub(crate) async fn off_the_loop<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.ok().context(FAULT)?
}

/// It has its port and its tables, and takes visitors once it is run.
pub(crate) struct Server {
    state: Arc<ServerState>,
    listener: TcpListener,
    ssh: Arc<russh::server::Config>,
    web: Option<(TcpListener, TrustedProxies)>,
    runtime: Runtime,
    judge: Option<JudgeProcess>,
}

impl Server {
    pub(crate) fn open(options: Options) -> Result<Server> {
        let Options {
            listen,
            web,
            database,
            data,
            config,
            host_key,
            authorized_keys,
            time_zone,
            webhook,
            ladder,
            limits,
            interpreter,
        } = options;
        os::raise_open_files_limit();
        let runtime =
            Builder::new_multi_thread().max_blocking_threads(FILE_THREADS).enable_all().build()?;
        let listen_on = |address| {
            let listener = runtime.block_on(async { bind(address) });
            listener.with_context(|| format!("cannot listen on {address}"))
        };
        let listener = listen_on(listen)?;
        let web =
            web.map(|(address, proxies)| listen_on(address).map(|it| (it, proxies))).transpose()?;
        let ssh = Arc::new(ssh::config(host_key, authorized_keys.is_none()));
        let folders = Folders { data, config: config.clone() };
        let mut services = Services::serve(&database, &folders, time_zone.as_ref())?;
        let judge = ladder.map(|(options, judge)| {
            services.open_ladder(options);
            JudgeProcess::start(judge)
        });
        let server = ServerState {
            services,
            config,
            authorized_keys,
            limits,
            quotas: Quotas::new(limits),
            interpreter,
            roster: watch::Sender::new(()),
            is_closing: watch::Sender::new(false),
            importing: Default::default(),
            refusals_logged: Allowance::new(REFUSALS_LOGGED.0, REFUSALS_LOGGED.1),
        };
        if let Some(webhook) = webhook {
            server.services.announce(&database, webhook);
        }
        Ok(Server { state: Arc::new(server), listener, ssh, web, runtime, judge })
    }

    pub(crate) fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    pub(crate) fn web_address(&self) -> Result<Option<SocketAddr>> {
        Ok(self.web.as_ref().map(|(listener, _)| listener.local_addr()).transpose()?)
    }

    /// From now on the signals that would end the process resolve the result instead.
    pub(crate) fn ending_signal() -> Result<impl Future<Output = ()>> {
        let (ended, mut end) = mpsc::unbounded_channel();
        os::on_signal(move |signal| match signal {
            Signal::End(_) => _ = ended.send(()),
            Signal::Suspend => _ = os::suspend(),
            Signal::Resized => {}
        })
        .context("cannot watch for signals")?;
        Ok(async move { end.recv().await.unwrap_or_default() })
    }

    /// Serves until `end`, and then tells the visitors and saves their games.
    pub(crate) fn run(self, end: impl Future<Output = ()>) -> Result<()> {
        let Server { state: server, listener, ssh, web, runtime, judge } = self;
        runtime.spawn(announce_roster(Arc::clone(&server)));
        runtime.block_on(async {
            let (mut links, mut requests) = (JoinSet::new(), JoinSet::new());
            let browsers = web.map(|(listener, proxies)| {
                accept(listener, &mut requests, WebDoor::open(Arc::clone(&server), proxies))
            });
            let serve_ssh =
                |stream, peer| ssh::serve(Arc::clone(&server), Arc::clone(&ssh), stream, peer);
            tokio::select! {
                () = end => {}
                () = accept(listener, &mut links, serve_ssh) => {}
                () = or_never(browsers) => {}
            }
            tracing::info!("closing");
            server.is_closing.send_replace(true);
            let _told_or_too_slow = timeout(FAREWELL_PATIENCE, async {
                while links.join_next().await.or(requests.join_next().await).is_some() {}
            })
            .await;
        });
        runtime.shutdown_background();
        drop(judge);
        server.services.clone().finish()
    }
}

fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) async fn accept<F: Future<Output = ()> + Send + 'static>(
    listener: TcpListener,
    links: &mut JoinSet<()>,
    serve: impl Fn(TcpStream, IpAddr) -> F,
) {
    loop {
        tokio::select! {
            Some(_) = links.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => _ = links.spawn(serve(stream, peer.ip().to_canonical())),
                // Such as too many open files, which passes when somebody leaves.
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    sleep(Duration::from_secs(1)).await;
                }
            },
        }
    }
}

/// The tables change at every score, and thousands of visits must not wake for that.
async fn announce_roster(server: Arc<ServerState>) {
    let mut rankings = server.services.rankings();
    let mut known = rankings.borrow().roster;
    while let Ok(roster) = rankings.wait_for(|now| now.roster != known).await.map(|now| now.roster)
    {
        known = roster;
        server.roster.send_replace(());
    }
}
