//! Connecting to what a PostgreSQL URL names. It is never shown with its password.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use tokio_postgres::config::{ChannelBinding, SslMode, TargetSessionAttrs};
use tokio_postgres::{Client, Config};

use super::parameters::Parameters;
use super::password_file;
use super::tls::TlsSettings;
use crate::sql::Unreachable;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// A server that is silent for so long counts as gone.
const SILENCE: Duration = Duration::from_secs(10);
const USUAL_PORT: u16 = 5432;
/// Where the socket is when no host is named: as Linux distributions have it, and otherwise.
const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];

#[derive(Clone)]
pub struct PostgresUrl(Arc<ConnectionPlan>);

struct ConnectionPlan {
    /// All that is the same for every host.
    config: Config,
    /// In the order in which they are tried.
    hosts: Vec<DatabaseHost>,
    password_file: Option<PathBuf>,
    tls: TlsSettings,
}

struct DatabaseHost {
    /// A name, an address, or the folder of a socket.
    name: String,
    address: Option<IpAddr>,
    port: u16,
}

impl PostgresUrl {
    pub(crate) fn parse(url: &str) -> Result<PostgresUrl> {
        let parameters = Parameters::read(url.trim(), |name| env::var(name).ok())?;
        PostgresUrl::of(&parameters, env::home_dir().as_deref())
    }

    fn of(parameters: &Parameters, home: Option<&Path>) -> Result<PostgresUrl> {
        let given_file = parameters.get("passfile").map(PathBuf::from);
        Ok(PostgresUrl(Arc::new(ConnectionPlan {
            config: config(parameters)?,
            hosts: hosts(parameters)?,
            password_file: given_file.or(home.map(|home| home.join(".pgpass"))),
            tls: TlsSettings::of(parameters, home)?,
        })))
    }

    /// Tries each host, with TLS and without as far as `sslmode` allows. The error is the first.
    pub(super) async fn connect(&self) -> Result<Client> {
        let mut first_error = None;
        for host in &self.0.hosts {
            let mut config = self.config_for(host)?;
            // As with libpq, a socket needs no TLS.
            let modes = if host.is_socket() { &[SslMode::Disable] } else { self.0.tls.modes() };
            for &mode in modes {
                match config.ssl_mode(mode).connect(self.0.tls.connector(mode)?).await {
                    Ok((client, connection)) => {
                        tokio::spawn(connection);
                        return Ok(client);
                    }
                    Err(error) => {
                        let error = super::typed(error);
                        let is_unreachable = error.is::<Unreachable>();
                        first_error.get_or_insert(error);
                        if is_unreachable {
                            break;
                        }
                    }
                }
            }
        }
        Err(first_error.context("the URL has no host")?)
    }

    fn config_for(&self, host: &DatabaseHost) -> Result<Config> {
        let mut config = self.0.config.clone();
        config.host(&host.name).port(host.port);
        host.address.map(|address| config.hostaddr(address));
        if let (None, Some(file)) = (config.get_password(), &self.0.password_file) {
            let name =
                if SOCKET_FOLDERS.contains(&host.name.as_str()) { "localhost" } else { &host.name };
            let [dbname, user] =
                [config.get_dbname(), config.get_user()].map(Option::unwrap_or_default);
            let found = password_file::look_up(file, [name, &host.port.to_string(), dbname, user])?;
            found.map(|password| config.password(password));
        }
        Ok(config)
    }
}

impl DatabaseHost {
    fn is_socket(&self) -> bool {
        self.address.is_none() && self.name.starts_with('/')
    }
}

fn hosts(parameters: &Parameters) -> Result<Vec<DatabaseHost>> {
    let [names, addresses, ports] = ["host", "hostaddr", "port"].map(|name| parameters.list(name));
    let count = names.len().max(addresses.len()).max(1);
    ensure!(
        [names.len(), addresses.len()].iter().all(|listed| [0, count].contains(listed))
            && [0, 1, count].contains(&ports.len()),
        "host, hostaddr and port are lists of different lengths"
    );
    let socket = SOCKET_FOLDERS[usize::from(!Path::new(SOCKET_FOLDERS[0]).is_dir())];
    let host = |index: usize| {
        let [name, address, port] =
            [names.get(index), addresses.get(index), ports.get(index).or(ports.first())]
                .map(|entry| entry.copied().filter(|entry| !entry.is_empty()));
        let port = port.map_or(Ok(USUAL_PORT), str::parse).ok();
        Ok(DatabaseHost {
            name: name
                .or(address)
                .unwrap_or(if cfg!(unix) { socket } else { "localhost" })
                .to_owned(),
            address: address
                .map(str::parse)
                .transpose()
                .ok()
                .context("hostaddr is an IP address")?,
            port: port.context("a port is a number up to 65535")?,
        })
    };
    (0..count).map(host).collect()
}

fn config(parameters: &Parameters) -> Result<Config> {
    let time =
        |name, unit: Duration| anyhow::Ok(parameters.number(name)?.map(|count| unit * count));
    let [second, millisecond] = [Duration::from_secs(1), Duration::from_millis(1)];
    let user = match parameters.get("user") {
        Some(user) => user.to_owned(),
        None => whoami::username().context("the URL needs a user")?,
    };
    let application =
        parameters.get("application_name").or(parameters.get("fallback_application_name"));
    let mut config = Config::new();
    config
        .dbname(parameters.get("dbname").unwrap_or(&user))
        .user(user)
        .application_name(application.unwrap_or("zmica"))
        .connect_timeout(time("connect_timeout", second)?.unwrap_or(CONNECT_TIMEOUT))
        .tcp_user_timeout(time("tcp_user_timeout", millisecond)?.unwrap_or(SILENCE))
        .keepalives(parameters.get("keepalives") != Some("0"))
        .keepalives_idle(time("keepalives_idle", second)?.unwrap_or(SILENCE))
        .channel_binding(match parameters.get("channel_binding") {
            Some("require") => ChannelBinding::Require,
            Some("disable") => ChannelBinding::Disable,
            _ => ChannelBinding::Prefer,
        })
        .target_session_attrs(match parameters.get("target_session_attrs") {
            Some("read-write" | "primary") => TargetSessionAttrs::ReadWrite,
            _ => TargetSessionAttrs::Any,
        });
    time("keepalives_interval", second)?.map(|interval| config.keepalives_interval(interval));
    parameters.number("keepalives_count")?.map(|count| config.keepalives_retries(count));
    parameters.get("password").map(|password| config.password(password));
    parameters.get("options").map(|options| config.options(options));
    Ok(config)
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hosts =
            Vec::from_iter(self.0.hosts.iter().map(|host| format!("{}:{}", host.name, host.port)));
        let name = self.0.config.get_dbname().unwrap_or_default();
        write!(f, "the PostgreSQL database `{name}` at {}", hosts.join(" or "))
    }
}

impl fmt::Debug for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How the URL is shown, or its error.
    fn shown(url: &str, variables: &[(&str, &str)]) -> String {
        let variable =
            |name: &str| Some(variables.iter().find(|(it, _)| *it == name)?.1.to_owned());
        match Parameters::read(url, variable).and_then(|given| PostgresUrl::of(&given, None)) {
            Ok(url) => format!("{url:?}"),
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn the_password_is_never_shown_however_the_url_is_mistyped() {
        for url in [
            "postgres://ana:s3cret@db/league",
            "postgresql://db/league?user=ana&password=s3cret&sslmode=require",
            "postgres://ana:x@s3cret@db/league",
            "postgres://ana:x?s3cret=1@db/league",
            "postgres://ana:x/s3cret@db/league",
            "postgres://ana:5/s3cret@db/league",
            "postgres://ana:5/x?s3cret=1@db/league",
            "postgres://ana:s3cret/league",
            "postgres://ana:s3cret@db:port/league?sslmode=s3cret",
            "mysql://ana:s3cret@db/league",
        ] {
            assert!(!shown(url, &[]).contains("s3cret"), "{url}");
        }
    }

    #[test]
    fn the_url_comes_before_the_variables() {
        let variables = [("PGHOST", "far"), ("PGPORT", "9"), ("PGUSER", "bo")];
        for (url, expected) in [
            ("postgres://", "`bo` at far:9"),
            ("postgres://ana@db/a%20b", "`a b` at db:9"),
            ("postgres://[::1]:7,db/x?dbname=y", "`y` at ::1:7 or db:5432"),
            ("postgres://%2Frun%2Fdb?port=1", "`bo` at /run/db:1"),
        ] {
            assert_eq!(shown(url, &variables), format!("the PostgreSQL database {expected}"));
        }
    }

    #[test]
    fn what_cannot_be_done_is_refused_by_name() {
        for (query, variable, name) in [
            ("sslrootcert=system&sslmode=require", ("", ""), "sslrootcert=system"),
            ("sslrootcert=system", ("PGSSLMODE", "prefer"), "sslrootcert=system"),
            ("gssencmode=require", ("", ""), "gssencmode"),
            ("ssl_mode=require", ("", ""), "`ssl_mode`"),
            ("", ("PGSSLCRL", "revoked.pem"), "PGSSLCRL"),
            ("", ("PGSSLMODE", "verify"), "PGSSLMODE"),
            ("", ("PGSERVICE", "league"), "PGSERVICE"),
        ] {
            let refusal = shown(&format!("postgres://ana@db/x?{query}"), &[variable]);
            assert!(refusal.contains(name), "{refusal}");
        }
    }
}
