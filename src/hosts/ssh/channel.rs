//! One channel: a command and its answer, or a visit to the arcade.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use chrono::Utc;
use russh::server::{Handle, Msg};
use russh::{Channel, ChannelReadHalf, ChannelWriteHalf};
use tokio::time::timeout;

use super::request::{ChannelRequest, read_input};
use super::terminal::SshTerminal;
use crate::app::{Role, SENT_BYTES, StoreWrite};
use crate::hosts::Decoder;
use crate::hosts::server::{
    Caller, Identity, Leaving, Opener, Permissions, Printed, ServerState, Visit, VisitorCommand,
    off_the_loop,
};
use crate::services::{Allowance, MOST_SOURCE_BYTES};
use zmica_store::{Challenge, LinkCode};

/// Of the names that `rank` is given on standard input.
const NAMES_BYTES: usize = 16 << 10;
const STANDARD_ERROR: u32 = 1;
/// The other screen, and no cursor. A link that drops leaves the modes on, so there are few.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
/// It ends a frame that was cut short, and wipes the board where there is no other screen.
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l";
const LAST_WORDS: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
#[error("the client no longer answers")]
pub(super) struct LinkDropped;

/// What the channels of one connection share.
#[derive(Clone)]
pub(super) struct Client {
    pub(super) server: Arc<ServerState>,
    pub(super) caller: Caller,
    pub(super) permissions: Permissions,
    pub(super) handle: Handle,
}

/// `input` is the allowance of the connection's throttle.
pub(super) async fn run(
    client: Client,
    channel: Channel<Msg>,
    input: Arc<Allowance>,
) -> Result<(), LinkDropped> {
    let (limits, (mut reader, writer)) = (client.server.limits, channel.split());
    let writer = Arc::new(writer);
    let request =
        timeout(limits.login, ChannelRequest::read(&mut reader, &client.permissions)).await;
    if let Ok(Some(request)) = request {
        let line_ending = if request.window.is_some() { "\r\n" } else { "\n" };
        // The output that waits for a slow reader counts as a session too.
        let (_permits, answer) = match client.server.begin_session(&client.caller) {
            Ok(permits) => {
                let asked = Asked { client, request, reader, writer: Arc::clone(&writer), input };
                (Some(permits), Box::pin(asked.answer()).await)
            }
            Err(full) => (None, Err(full)),
        };
        let mut failure = Printed::default();
        let printed = match answer.map_err(|error| error.downcast::<LinkDropped>()) {
            Ok(printed) => printed,
            Err(Ok(dropped)) => return Err(dropped),
            Err(Err(error)) => {
                failure.complain(&error);
                failure
            }
        };
        let _sent_or_gone = timeout(limits.idle, print(&writer, printed, line_ending))
            .await
            .or(Err(LinkDropped))?;
    }
    timeout(limits.stall, writer.close()).await.map(drop).or(Err(LinkDropped))
}

async fn print(writer: &ChannelWriteHalf<Msg>, printed: Printed, line_ending: &str) -> Result<()> {
    writer.data_bytes(printed.out.replace('\n', line_ending)).await?;
    writer.data_bytes(printed.file).await?;
    writer.extended_data_bytes(STANDARD_ERROR, printed.err.replace('\n', line_ending)).await?;
    writer.exit_status(printed.code.into()).await?;
    Ok(writer.eof().await?)
}

/// A channel that has asked for a shell or a command.
struct Asked {
    client: Client,
    request: ChannelRequest,
    reader: ChannelReadHalf,
    writer: Arc<ChannelWriteHalf<Msg>>,
    input: Arc<Allowance>,
}

impl Asked {
    async fn answer(mut self) -> Result<Printed> {
        let command = self.client.server.interpret(self.request.command()?).await?;
        let (services, caller) = (self.client.server.services.clone(), self.client.caller.clone());
        // With a code, a new key must not be signed up first.
        if let VisitorCommand::Link(Some(code)) = command {
            let linked = caller.claim(&services, &code.to_string()).await?;
            let account = linked.map_err(|reason| anyhow!(reason))?;
            return Ok(Printed::line(format!("This key is now {}'s.", account.name)));
        }
        let identity: Identity = caller.identify(&services).await?;
        match command {
            VisitorCommand::Arcade(opener) => self.visit(identity, opener).await,
            VisitorCommand::Print(printed) => Ok(printed),
            VisitorCommand::Tables { reads_input, print } => {
                let input =
                    if reads_input { self.input(NAMES_BYTES).await? } else { String::new() };
                off_the_loop(move || print(&services.rankings().borrow().standings, &input)).await
            }
            VisitorCommand::OwnStanding(print) => {
                let name = identity.account()?.name;
                off_the_loop(move || print(&services.rankings().borrow().standings, &name)).await
            }
            VisitorCommand::Records(print) => {
                let name = identity.account()?.name;
                services.ask_store(move |store| print(store, &name)).await
            }
            VisitorCommand::Import => {
                let (member, input) = (identity.account()?, self.input(SENT_BYTES).await?);
                self.client.server.import(&member, &input).await
            }
            VisitorCommand::Challenge(to) => {
                let write = StoreWrite::Challenge { to, game: None, now: Utc::now() };
                let sent: Result<Challenge, String> =
                    services.write(Role::Member(identity.account()?.id), write).await?;
                let Challenge { to, sent, table, .. } = sent.map_err(anyhow::Error::msg)?;
                let (score, table) = (sent.words(&table), table.title());
                Ok(Printed::line(format!("{to} has one try to beat your {score} in {table}.")))
            }
            VisitorCommand::Ladder(print) => {
                services.ask_store(move |store| print(store, identity.account())).await
            }
            VisitorCommand::SubmitBot { file_name, print } => {
                // Submissions are counted by the day, so they need not be slow too.
                let (member, input) = (identity.account()?, Arc::clone(&self.input));
                let source =
                    self.bytes(MOST_SOURCE_BYTES, move |part| _ = input.spend(-(part as f64)));
                let handed_in = services.hand_in(member.id, file_name, source).await?;
                tracing::info!(
                    name = member.name.as_str(),
                    version = handed_in.bot.edition,
                    "handed in a bot"
                );
                Ok(print(&handed_in))
            }
            VisitorCommand::WithdrawBot(print) => {
                let member = identity.account()?;
                print(services.withdraw_bot(member.id).await?, &member.name)
            }
            VisitorCommand::Link(_) => {
                let member = Role::Member(identity.account()?.id);
                let code: LinkCode =
                    services.write(member, StoreWrite::IssueCode(Utc::now())).await?;
                let err = format!(
                    "Within {} minutes, run `link {code}` over SSH with your other key. It works once.\n",
                    LinkCode::MINUTES
                );
                Ok(Printed { err, ..Printed::line(code) })
            }
        }
    }

    /// Switches the visitor's terminal over to the arcade, and gives it back however that ends.
    async fn visit(self, identity: Identity, opener: Box<Opener>) -> Result<Printed> {
        let Asked { client, request, reader, writer, .. } = self;
        let window = request.window.context(match client.permissions.has_terminal {
            true => "the arcade needs a terminal: use `ssh -t`, or try the command `help`",
            false => {
                "the arcade needs a terminal, which the server's owner does not allow this key"
            }
        })?;
        let appearance = off_the_loop(move || request.appearance()).await?;
        let mut terminal = SshTerminal::new(reader, Arc::clone(&writer), client.handle, window);

        timeout(LAST_WORDS, writer.data_bytes([ENTER, Decoder::MOUSE_ON].concat())).await??;
        let visit = Visit::new(client.server, client.caller, appearance, &mut terminal);
        let ended = visit.run(identity, opener).await;
        let _sent_or_gone =
            timeout(LAST_WORDS, writer.data_bytes([Decoder::MOUSE_OFF, LEAVE].concat())).await;
        match ended? {
            Some(Leaving::Silent) => Err(LinkDropped.into()),
            Some(Leaving::Banned) => bail!(Leaving::BANNED),
            why => Ok(why.and_then(Leaving::farewell).map(Printed::line).unwrap_or_default()),
        }
    }

    async fn input(&mut self, limit: usize) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(limit, |_| ()).await?).0.into_owned())
    }

    async fn bytes(&mut self, limit: usize, on_part: impl Fn(usize)) -> Result<Vec<u8>> {
        let time = self.client.server.limits.login;
        timeout(time, read_input(&mut self.reader, limit, on_part))
            .await
            .map_err(|_| anyhow!("the input did not end within {time:?}"))?
    }
}
