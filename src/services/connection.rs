//! One session's use of the services.

use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::field::FieldLink;
use super::lobby::Attendance;
use super::players::PlayerThreads;
use super::thinking::Thinking;
use super::visitor::VisitorGuard;
use super::{Reporter, Services};
use crate::app::Event;
use crate::app::{Effect, Rankings, Reply, Report, Role, SavedFile, Show, StoreJob, StoreWrite};
use crate::config::settings_file;
use zmica_core::league::{PlayerKind, TableId, has_usual_table};
use zmica_core::ranking::Name;
use zmica_core::replay::{Replay, Steering};
use zmica_store::{Authors, PersonId, PlayedGame};

/// A visitor's open leaderboard moves at most this often.
const RANKINGS_PAUSE: Duration = Duration::from_millis(250);
/// A disk that hangs holds a frame back no longer.
const DISK_PATIENCE: Duration = Duration::from_secs(5);
const STEPS_A_GLIMPSE: u8 = 10;
/// For the pilots of one visitor, or of one match between visitors.
pub(super) const PILOTS_CORES: f64 = 0.25;

/// Dropping it dismisses that session's pilots, and no others.
pub(crate) struct Connection {
    services: Services,
    /// Marked whenever any session has changed a table.
    pub(crate) changes: watch::Receiver<Rankings>,
    changes_wanted_from: Instant,
    players: PlayerThreads,
    /// Resolves when the latest game that has ended here is on the disk.
    on_disk: Option<oneshot::Receiver<()>>,
    pub(super) thinking: Thinking,
    pub(crate) field: FieldLink,
    /// These two are for a session over SSH.
    visitor: Option<VisitorGuard>,
    attendance: Option<Attendance>,
    steps_unpublished: u8,
}

impl Services {
    pub(crate) fn connect(&self) -> Connection {
        Connection {
            services: self.clone(),
            changes: self.rankings(),
            changes_wanted_from: Instant::now(),
            players: PlayerThreads::default(),
            on_disk: None,
            thinking: Thinking::default(),
            field: FieldLink::new(self.field.clone(), Role::Owner),
            visitor: None,
            attendance: None,
            steps_unpublished: 0,
        }
    }

    pub(crate) fn connect_as(&self, role: Role, name: &Name) -> Connection {
        let mut connection = self.connect();
        self.members.note_visit(name, role);
        if role.is_visitor() {
            connection.thinking = self.thinking.within(PILOTS_CORES);
            connection.field = FieldLink::new(self.field.clone(), role);
            connection.visitor = Some(VisitorGuard::new(role));
            connection.attendance = Some(self.lobby.enter(name.clone()));
        }
        connection
    }
}

impl Connection {
    /// Starts the effects of one event, and returns at once.
    pub(crate) fn run(&mut self, effects: Vec<Effect>, reporter: &Reporter) {
        for effect in effects {
            let effect = match &self.visitor {
                Some(visitor) => visitor.admit(effect, reporter),
                None => Some(effect),
            };
            if let Some(effect) = effect {
                self.start(effect, reporter.clone());
            }
        }
        self.players.dismiss_unemployed();
        self.field.dismiss_unemployed();
        if let Some(attendance) = &mut self.attendance {
            attendance.dismiss_unemployed();
        }
    }

    fn start(&mut self, effect: Effect, reporter: Reporter) {
        let Services { league, files, .. } = &self.services;
        match effect {
            Effect::Store(job) => self.start_store_job(job, reporter),
            Effect::League(job) => league.run(move |worker| {
                if let Err(error) = worker.run(job) {
                    reporter.fail(&error);
                }
            }),
            Effect::Player(ticket, job) => self.players.run(ticket, job, &self.thinking, reporter),
            // A look-up takes microseconds, which is less than a trip to another thread.
            Effect::Rank(query) => reporter.reply(query(&self.changes.borrow())),
            Effect::Files(query) => files.run(move |paths| reporter.reply(query(paths))),
            Effect::Aside(query) => files.run(move |_| reporter.reply(query(&()))),
            Effect::Think(query, employer) => self.thinking.spawn(move |thinking| {
                thinking.in_turn(&employer, || reporter.reply(query(&())));
            }),
            Effect::PilotMarks(ticket, setup) => self.services.pilot_marks.run(move |marks| {
                if !reporter.0.is_closed() {
                    reporter.reply(Ok(Reply::new(ticket, marks.on(&setup))));
                }
            }),
            Effect::LendBot(ticket, author) => self.services.lend_bot(ticket, author, reporter),
            Effect::SaveSetting(setting) => match self.role() {
                Role::Owner => files.run(move |paths| {
                    if let Err(error) = settings_file::save(paths, &setting) {
                        reporter.fail(&error);
                    }
                }),
                Role::Guest => {}
                member => self.services.begin_write(
                    member,
                    StoreWrite::ChangeSetting(setting),
                    move |saved| {
                        if let Err(error) = saved {
                            reporter.fail(&error.context("That setting lasts for this visit only"));
                        }
                    },
                ),
            },
            Effect::SaveFile { ticket, name, content } => files.run(move |_| {
                let written = zmica_store::files::add_file(name.as_ref(), &content);
                reporter.reply(written.map(|()| Reply::new(ticket, SavedFile(name))));
            }),
            Effect::Lobby(job) => {
                if let Some((attendance, visitor)) =
                    self.attendance.as_mut().zip(self.visitor.as_ref())
                {
                    attendance.run(job, visitor.role, &self.services, &reporter);
                }
            }
            Effect::Field(job) => self.field.run(job).unwrap_or_else(|error| reporter.fail(&error)),
            // The session hands these to its host.
            Effect::Echo(_) | Effect::Copy(_) => {}
        }
    }

    fn role(&self) -> Role {
        self.visitor.as_ref().map_or(Role::Owner, |visitor| visitor.role)
    }

    fn start_store_job(&mut self, job: StoreJob, reporter: Reporter) {
        let spool = &self.services.spool;
        let (authors, game) = match job {
            StoreJob::Refresh => {
                return spool.run(|spool| spool.pass_on(|store| store.refresh(Some(reporter))));
            }
            StoreJob::Query(query) => {
                let (asker, answer) = (Some(reporter.clone()), move |reply| reporter.reply(reply));
                return spool.run(|spool| spool.pass_on(|store| store.read(query, asker, answer)));
            }
            StoreJob::Write(ticket, write) => {
                return self.services.begin_write(self.role(), write, move |reply| {
                    reporter.reply(reply.map(|value| Reply::boxed(ticket, value)));
                });
            }
            StoreJob::UnderWay(game) => {
                let authors = self.authors(vec![self.role().member()]);
                return spool.run(|spool| spool.note_under_way(game, authors));
            }
            StoreJob::RecordSoFar(game) => {
                let authors = self.authors(vec![self.role().member()]);
                return spool
                    .run(|spool| spool.keep(PlayedGame::Solo(game), authors, Some(reporter)));
            }
            StoreJob::Record(game) if !self.is_worth_keeping(&game) => return,
            StoreJob::Record(game) => {
                (self.authors(vec![self.role().member()]), PlayedGame::Solo(game))
            }
            StoreJob::Save(game) => {
                (self.authors(vec![self.role().member()]), PlayedGame::ToContinue(game))
            }
            StoreJob::RecordRound(round) => {
                // A second person at a visitor's keyboard has shown no key.
                let may_sit =
                    |member: &_| self.visitor.is_none() || self.role().member() == Some(*member);
                let seats =
                    round.players.iter().map(|seat| self.services.members.visiting_as(&seat.name));
                (
                    self.authors(seats.map(|member| member.filter(may_sit)).collect()),
                    PlayedGame::Round(round),
                )
            }
        };
        let (written, on_disk) = oneshot::channel();
        self.on_disk = Some(on_disk);
        spool.run(|spool| {
            spool.keep(game, authors, Some(reporter));
            spool.tell_when_written(written);
        });
    }

    /// The end of a game is shown only after this, so that what a player has seen end is kept.
    pub(crate) async fn wait_for_disk(&mut self) {
        if let Some(on_disk) = self.on_disk.take() {
            let _written_or_too_slow = timeout(DISK_PATIENCE, on_disk).await;
        }
    }

    fn authors(&self, members: Vec<Option<PersonId>>) -> Authors {
        if self.services.is_server { Authors::Members(members) } else { Authors::Named }
    }

    /// A pilot's game is worth the disk only if it is a best. On a server it opens no unusual table.
    fn is_worth_keeping(&self, game: &Replay) -> bool {
        let rankings = self.changes.borrow();
        let table = rankings.standings.view(&TableId::of(&game.setup));
        let best =
            table.standing_of(game.name.as_str(), PlayerKind::Bot).map(|best| best.row.score);
        let has_table = !self.services.is_server || table.len() > 0 || has_usual_table(&game.setup);
        game.steering != Steering::Bot
            || game.is_ranked() && has_table && game.merit() > best.unwrap_or_default()
    }

    /// Waits for news from other sessions. Nothing is lost if the future is dropped.
    pub(crate) async fn next_event(&mut self, follows_rankings: bool) -> Event {
        let Some(attendance) = &mut self.attendance else {
            return tokio::select! {
                reply = self.field.next_news() => Event::Report(Report::Reply(reply)),
                _ = self.changes.changed() => Event::RankingsChanged,
            };
        };
        let changed = async {
            sleep_until(self.changes_wanted_from).await;
            self.changes.changed().await
        };
        tokio::select! {
            biased;
            reply = self.field.next_news() => Event::Report(Report::Reply(reply)),
            event = attendance.next_event() => event,
            Ok(()) = changed, if follows_rankings => {
                self.changes_wanted_from = Instant::now() + RANKINGS_PAUSE;
                Event::RankingsChanged
            }
        }
    }

    /// Lets others see what this visitor is playing. Of a game that nobody watches, the list of who is
    /// online needs only a step now and then.
    pub(crate) fn publish(&mut self, is_a_plain_step: bool, show: impl FnOnce() -> Option<Show>) {
        let Some(attendance) = &self.attendance else { return };
        self.steps_unpublished += 1;
        if !is_a_plain_step || attendance.is_watched() || self.steps_unpublished >= STEPS_A_GLIMPSE
        {
            attendance.publish(show());
            self.steps_unpublished = 0;
        }
    }

    pub(crate) fn rename(&mut self, name: &Name) {
        self.field.rename(name);
        self.services.members.note_visit(name, self.role());
        if let Some(attendance) = &mut self.attendance {
            attendance.rename(name);
        }
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.services.lobby.is_crowded()
    }

    /// Takes note of time on the loop, and tells how long a visitor must rest for it.
    pub(crate) fn rest_after(&self, work: Duration) -> Duration {
        self.visitor.as_ref().map_or(Duration::ZERO, |visitor| visitor.spend(work))
    }

    #[cfg(test)]
    pub(crate) fn pilots_hired(&self) -> usize {
        self.players.len()
    }
}
