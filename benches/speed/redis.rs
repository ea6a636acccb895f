//! A `redis-server` of our own, on a private socket.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub struct Redis {
    server: Child,
    folder: TempDir,
}

impl Redis {
    pub fn start() -> Result<Redis> {
        let folder = TempDir::new()?;
        let mut server = Command::new("redis-server");
        server.args(["--port", "0", "--unixsocket", "socket", "--save", ""]).current_dir(&folder);
        let server =
            server.stdout(Stdio::null()).spawn().context("the benchmark needs redis-server")?;
        let redis = Redis { server, folder };
        let answers = |_| {
            std::thread::sleep(Duration::from_millis(50));
            redis.ask(&["ping"], "").is_ok()
        };
        ensure!((0..100).any(answers), "redis-server does not answer");
        Ok(redis)
    }

    fn ask(&self, arguments: &[&str], input: &str) -> Result<String> {
        let mut client = Command::new("redis-cli");
        client.args(["-s", "socket"]).args(arguments).current_dir(&self.folder);
        let mut client =
            client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        client.stdin.take().context("no input")?.write_all(input.as_bytes())?;
        let output = client.wait_with_output()?;
        ensure!(output.status.success(), "redis-cli {arguments:?} failed");
        Ok(String::from_utf8(output.stdout)?)
    }

    fn figure(&self, section: &str, label: &str) -> Result<f64> {
        let info = self.ask(&["info", section], "")?;
        let rest = info.split_once(label).with_context(|| format!("no {label} in {info}"))?.1;
        Ok(rest
            .split(|character: char| !character.is_ascii_digit())
            .next()
            .unwrap_or("")
            .parse()?)
    }

    pub fn bytes(&self) -> Result<f64> {
        self.figure("memory", "used_memory:")
    }

    /// Runs `commands`, all of one kind, and gives the server's own nanoseconds for each.
    pub fn time(&self, commands: impl Iterator<Item = String>) -> Result<f64> {
        let commands: Vec<String> = commands.collect();
        self.ask(&["config", "resetstat"], "")?;
        self.ask(&["--pipe"], &(commands.join("\r\n") + "\r\n"))?;
        let kind = commands[0].split(' ').next().unwrap_or("");
        let micros =
            self.figure("commandstats", &format!("cmdstat_{kind}:calls={},usec=", commands.len()))?;
        Ok(1000.0 * micros / commands.len() as f64)
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        let _already_gone = (self.server.kill(), self.server.wait());
    }
}
