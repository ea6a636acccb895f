//! `zmica serve`: the arcade over SSH, and in a browser.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use ipnet::IpNet;
use tracing::Level;

use super::args::{DatabaseArgs, Places};
use super::backup::HOST_KEY_FILE;
use super::serve_bots::{self, BotsArgs};
use super::{clock, remote};
use crate::hosts::server::{AuthorizedKeys, Limits, Options, Server};
use crate::hosts::ssh::HostKey;
use crate::hosts::web::TrustedProxies;
use crate::services::Webhook;
use zmica_core::league::LeagueZone;

#[derive(Args)]
#[command(after_help = "\
It logs to standard error. Ctrl-C or SIGTERM tells the visitors and saves their games.

Examples:
  zmica serve
  zmica serve --web 127.0.0.1:8080
  zmica serve --bots
  zmica serve --listen 0.0.0.0:2222 --authorized-keys friends.keys")]
pub(super) struct ServeArgs {
    /// The address and port; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:2222", value_parser = address)]
    listen: SocketAddr,
    /// Serve browsers too, on this address and port
    #[arg(long, value_name = "ADDR", value_parser = address)]
    web: Option<SocketAddr>,
    /// Believe this reverse proxy, or network of them, on where a browser is; it can be repeated
    #[arg(long, value_name = "IP", requires = "web", value_parser = network, value_delimiter = ',')]
    trusted_proxy: Vec<IpNet>,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Let in only the public keys in this file, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// The server's private key, which is made if it is not there [default: in the data folder]
    #[arg(long, value_name = "FILE")]
    host_key: Option<PathBuf>,
    /// Where the league's day turns at midnight, such as Europe/Belgrade; it is remembered [default: UTC]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<LeagueZone>,
    /// Post results and records to this incoming webhook of Slack or Mattermost
    #[arg(long, value_name = "URL", env = "ZMICA_ANNOUNCE", hide_env_values = true)]
    announce: Option<String>,
    /// The most visitors at once
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.sessions as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_sessions: u32,
    /// The most new accounts in an hour; with 0 only linked keys get one
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.sign_ups_an_hour)]
    max_sign_ups: u32,
    /// The most sessions of one address, and its sign-ups an hour [default: 40, except for this machine]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_per_address: Option<u32>,
    #[command(flatten)]
    bots: BotsArgs,
}

pub(super) fn address(text: &str) -> Result<SocketAddr> {
    let found = text.trim().to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    found.context("expected an address and a port, such as 0.0.0.0:2222 or [::]:2222")
}

fn network(text: &str) -> Result<IpNet> {
    let one = text.trim().parse().map(|address: IpAddr| address.to_canonical().into());
    one.or(text.trim().parse())
        .ok()
        .context("expected an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

pub(super) fn run(args: &ServeArgs, places: &Places) -> Result<ExitCode> {
    clock::now()?;
    let logger = tracing_subscriber::fmt().with_max_level(Level::INFO).with_target(false);
    logger.log_internal_errors(false).with_writer(io::stderr).init();
    let webhook = args.announce.as_deref().map(Webhook::at).transpose().context("--announce")?;
    let database = args.database.database(places)?;
    let private = Vec::from_iter(args.host_key.iter().chain(&args.authorized_keys).cloned());
    let (ladder, _work_folder) = args.bots.ladder(&private, places)?.unzip();
    let ladder = match ladder {
        Some(ladder) if args.bots.judge => return serve_bots::judge(ladder, database),
        Some(ladder) => Some((ladder, serve_bots::judges_command()?)),
        None => None,
    };
    let authorized_keys = args.authorized_keys.as_deref().map(AuthorizedKeys::at).transpose()?;
    let host_key = match &args.host_key {
        Some(file) => HostKey::load(file)?,
        None => HostKey::load(&places.data_dir()?.join(HOST_KEY_FILE))?,
    };
    let fingerprint = host_key.fingerprint();
    let server = Server::open(Options {
        listen: args.listen,
        web: args.web.map(|address| (address, TrustedProxies(args.trusted_proxy.clone()))),
        database,
        data: places.data_dir()?,
        config: places.config()?,
        host_key,
        authorized_keys,
        webhook,
        ladder,
        time_zone: args.time_zone.clone(),
        limits: Limits {
            sessions: args.max_sessions as usize,
            sign_ups_an_hour: args.max_sign_ups,
            per_address: args.max_per_address,
            ..Limits::USUAL
        },
        interpreter: remote::interpreter(places),
    })?;
    let end = Server::ending_signal()?;
    let mut lines = greeting(server.address()?, &fingerprint);
    lines.extend(server.web_address()?.map(|address| format!("web on http://{address}\n")));
    // It serves on even if nobody reads this.
    let _nowhere_to_say_so = io::stdout().write_all(lines.as_bytes());
    server.run(end)?;
    Ok(ExitCode::SUCCESS)
}

fn greeting(address: SocketAddr, fingerprint: &str) -> String {
    let (ip, port) = (address.ip(), address.port());
    let host = if ip.is_unspecified() { "THIS-MACHINE".to_owned() } else { ip.to_string() };
    let mut lines = format!(
        "listening on {address}\njoin with: ssh -p {port} YOUR-NAME@{host}\nhost key: {fingerprint}\n"
    );
    if ip.is_loopback() {
        lines += &format!(
            "Only this machine can reach it. To let others in: zmica serve --listen 0.0.0.0:{port}\n"
        );
    }
    lines
}
