//! The server with programs that `cargo test` does not ask for: OpenSSH and PostgreSQL. `.ci/run`
//! installs them and runs these.

use std::net::TcpListener;
use std::process::Command;

use crate::common::{Home, assert_contains, in_repository, quoted, replay_of};
use crate::serving::Server;
use crate::terminal::{Terminal, eventually};

/// A PostgreSQL of this test's own, on a socket in its folder and with TLS on a port.
struct Postgres {
    folder: Home,
    port: u16,
}

impl Postgres {
    fn start() -> Postgres {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let postgres = Postgres { folder: Home::new(), port };
        postgres.control("start");
        postgres
    }

    fn control(&self, verb: &str) {
        let mut script = Command::new(in_repository(".ci/postgres"));
        assert!(
            script
                .arg(verb)
                .arg(self.folder.path(""))
                .arg(self.port.to_string())
                .status()
                .unwrap()
                .success()
        );
    }

    fn url(&self, query: &str) -> String {
        quoted(format!("postgres://zmica:s3cret@localhost:{}/postgres?{query}", self.port))
    }

    fn games(&self) -> i64 {
        let url = self.url("").replace('\'', "");
        let count = || {
            postgres::Client::connect(&url, postgres::NoTls)?
                .query_one("SELECT count(*) FROM games", &[])
        };
        std::thread::scope(|scope| scope.spawn(count).join()).unwrap().unwrap().get(0)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.control("kill");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_go_on_while_postgres_is_dead_and_arrive_once_when_it_is_back() {
    let postgres = Postgres::start();
    let server = Server::start_in(
        Home::new(),
        &format!("--database {}", postgres.url("sslmode=require")),
        "",
    );
    let mut ana = server.crash("ana", 1).await;
    ana.shows("Saved.").await;
    postgres.control("kill");
    for _ in 0..2 {
        ana.type_in("r")
            .await
            .shows("Press an arrow key")
            .await
            .type_in("s")
            .await
            .shows("Waiting for the database")
            .await;
    }
    server.enter("bob", 2, "").await.shows("a guest for this visit").await;
    assert_contains(&server.run("ana", 1, "rank").await.ok(), "ana");
    postgres.control("start");
    ana.shows("Saved.").await;
    assert_eq!(postgres.games(), 3);
    assert!(server.log().contains("the database is away") && !server.log().contains("s3cret"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_league_is_copied_whole_over_tls() {
    let (postgres, home) = (Postgres::start(), Home::new());
    home.run("league new --players 500").ok();
    home.feed("replay import -", replay_of("ana", 1, 3)).ok();
    home.run("season").ok();
    let certificate = postgres.folder.path("certificate.pem");
    let url = postgres.url(&format!("sslmode=verify-full&sslrootcert={}", certificate.display()));
    assert_contains(&home.run(&format!("league copy --to {url}")).ok(), "1 game");
    for line in ["league", "rank --board 6x6 --json", "rank --mode breakout --top 500 --json"] {
        assert_eq!(Home::new().run(&format!("{line} --database {url}")).ok(), home.run(line).ok());
    }
    assert_contains(&home.run(&format!("league copy --to {url}")).failed(1), "already holds");
    let untrusted = postgres.url("sslmode=verify-full");
    assert_contains(&home.run(&format!("league --database {untrusted}")).failed(1), "certificate");
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_gets_in_with_each_kind_of_key_and_with_none() {
    let server = Server::start("");
    let ssh = format!(
        "ssh -F none -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=hosts -o IdentitiesOnly=yes \
         -o IdentityAgent=none -o LogLevel=error -p {}",
        server.address.port()
    );
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let script = format!(
            "ssh-keygen -q -N '' -t {kind} -f {kind} && exec {ssh} -i {kind} -t {kind}@127.0.0.1 play --speed 10"
        );
        let mut terminal = Terminal::shell(&server.home, &script);
        terminal
            .shows("Press an arrow key")
            .type_in("s")
            .shows("Saved.")
            .resize(100, 30)
            .shows("Game over");
        assert_eq!(terminal.type_in("q").ends(), 0);
    }
    let script = format!(
        "{ssh} -o PubkeyAuthentication=no x@127.0.0.1 rank --people --json > ranks && ssh-keygen -lf hosts"
    );
    let (mut terminal, fingerprint) =
        (Terminal::shell(&server.home, &script), server.greeting[2].replace("host key: ", ""));
    terminal.shows(&fingerprint);
    eventually("three are ranked", || {
        std::fs::read_to_string(server.home.path("ranks")).unwrap().lines().count() == 3
    });
}
