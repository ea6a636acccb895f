//! Who is on the server, what they are playing, and the matches that have a free seat.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tokio::sync::watch;

use super::shared_match::{SeatGuard, SharedMatch};
use super::{Reporter, Services};
use crate::app::{
    Crowd, Event, LobbyJob, Presence, Reply, Report, Role, SeatWanted, Seen, Show, Ticket, VisitId,
};
use zmica_core::ranking::Name;

/// With more visitors the server does without gliding and the title's demo.
const CROWD: usize = 50;
/// Nobody can pester someone who has said no.
const AFTER_A_NO: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub(super) struct Lobby {
    rooms: Arc<Mutex<Rooms>>,
    /// Of the visitors. Every session reads it at every step, so it has no lock.
    count: Arc<AtomicUsize>,
}

#[derive(Default)]
struct Rooms {
    visits: BTreeMap<VisitId, PresentVisitor>,
    arrivals: u64,
    matches: Vec<Weak<SharedMatch>>,
}

struct PresentVisitor {
    name: Name,
    show: watch::Receiver<Option<Show>>,
    invitation: Option<HeldSeat>,
    /// Tells the visitor who `invitation` is from.
    inviter: watch::Sender<Option<Name>>,
    /// Whose invitations they have lately turned down, and when.
    declined: Vec<(Name, Instant)>,
}

/// A seat in a duel, kept for the one who is invited. Dropping it declines.
struct HeldSeat {
    from: VisitId,
    seat: SeatGuard,
}

impl PresentVisitor {
    fn take_invitation(&mut self) -> Option<HeldSeat> {
        self.inviter.send_if_modified(|inviter| inviter.take().is_some());
        self.invitation.take()
    }
}

impl Lobby {
    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn enter(&self, name: Name) -> Attendance {
        let (show, seen) = watch::channel(None);
        let (inviter, invitations) = watch::channel(None);
        let mut rooms = self.rooms();
        rooms.arrivals += 1;
        let id = VisitId(rooms.arrivals);
        let (invitation, declined) = (None, Vec::new());
        let present =
            PresentVisitor { name: name.clone(), show: seen, invitation, inviter, declined };
        rooms.visits.insert(id, present);
        self.count.fetch_add(1, Ordering::Relaxed);
        Attendance {
            lobby: self.clone(),
            id,
            name,
            show,
            invitations,
            invited: None,
            watching: None,
        }
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.count.load(Ordering::Relaxed) > CROWD
    }

    /// In the oldest match that has room, or else in a new one.
    fn open_seat(&self, name: &Name, services: &Services) -> Option<SeatGuard> {
        let mut rooms = self.rooms();
        rooms.matches.retain(|known| known.strong_count() > 0);
        let free = rooms.matches.iter().find_map(|known| known.upgrade()?.reserve(name));
        free.or_else(|| {
            let new = SharedMatch::start(services, None);
            rooms.matches.push(Arc::downgrade(&new));
            new.reserve(name)
        })
    }
}

/// One visitor's place in the lobby. Dropping it takes them out.
pub(super) struct Attendance {
    lobby: Lobby,
    id: VisitId,
    name: Name,
    show: watch::Sender<Option<Show>>,
    invitations: watch::Receiver<Option<Name>>,
    /// Whom this visitor has invited to the duel that they sit in.
    invited: Option<VisitId>,
    watching: Option<Watching>,
}

/// Another visitor's game, or a match that this one has a seat in.
struct Watching {
    ticket: Ticket,
    employer: Weak<()>,
    show: watch::Receiver<Option<Show>>,
    seat: Option<SeatGuard>,
}

impl Attendance {
    pub(super) fn run(
        &mut self,
        job: LobbyJob,
        role: Role,
        services: &Services,
        reporter: &Reporter,
    ) {
        let tell = |ticket: Ticket, seen: Seen| reporter.reply(Ok(Reply::new(ticket, seen)));
        let seat = self.watching.as_ref().and_then(|watching| watching.seat.as_ref());
        match job {
            LobbyJob::List { ticket, most } => {
                reporter.reply(Ok(Reply::new(ticket, self.others(most))))
            }
            LobbyJob::Follow { ticket, visit, employer } => {
                self.stop_watching();
                let show = self.lobby.rooms().visits.get(&visit).map(|visit| visit.show.clone());
                match show {
                    Some(show) => self.watch(Watching { ticket, employer, show, seat: None }),
                    None => tell(ticket, Seen::Gone),
                }
            }
            LobbyJob::Sit { ticket, wanted, employer } => {
                self.stop_watching();
                let guard = match self.find_seat(wanted, services) {
                    Ok(guard) => guard,
                    Err(reason) => return tell(ticket, Seen::NoSeat(reason.to_string())),
                };
                guard.sit(self.name.clone(), role);
                tell(ticket, Seen::Seat(guard.seat));
                self.watch(Watching { ticket, employer, show: guard.show(), seat: Some(guard) });
            }
            LobbyJob::Decline => self.decline(),
            LobbyJob::Command(command) => seat.into_iter().for_each(|it| it.command(command)),
        }
    }

    fn watch(&mut self, watching: Watching) {
        self.watching.insert(watching).show.mark_changed();
    }

    /// An invitation that has had no answer is withdrawn.
    fn stop_watching(&mut self) {
        self.watching = None;
        if let Some(invited) = self.invited.take()
            && let Some(other) = self.lobby.rooms().visits.get_mut(&invited)
            && other.invitation.as_ref().is_some_and(|held| held.from == self.id)
        {
            other.take_invitation();
        }
    }

    /// Two who invite each other meet in one duel.
    fn find_seat(&mut self, wanted: SeatWanted, services: &Services) -> Result<SeatGuard> {
        let offered_by = |visit: &PresentVisitor| visit.invitation.as_ref().map(|held| held.from);
        let offered_by = self.lobby.rooms().visits.get(&self.id).and_then(offered_by);
        match wanted {
            SeatWanted::Any => {
                self.lobby.open_seat(&self.name, services).context("The arena is full.")
            }
            SeatWanted::Against(other) if offered_by != Some(other) => self.invite(other, services),
            SeatWanted::Against(_) | SeatWanted::Offered => {
                let mut rooms = self.lobby.rooms();
                let held = rooms.visits.get_mut(&self.id).and_then(PresentVisitor::take_invitation);
                Ok(held.context("That invitation has been withdrawn.")?.seat)
            }
        }
    }

    fn invite(&mut self, invited: VisitId, services: &Services) -> Result<SeatGuard> {
        let mut rooms = self.lobby.rooms();
        let other = rooms.visits.get_mut(&invited).context("That visitor has left.")?;
        let name = &other.name;
        other.declined.retain(|(_, when)| when.elapsed() < AFTER_A_NO);
        let has_declined = other.declined.iter().any(|(inviter, _)| *inviter == self.name);
        ensure!(!has_declined, "{name} has just said no. You can ask again in a minute.");
        ensure!(other.invitation.is_none(), "{name} has another invitation to answer first.");
        let duel = SharedMatch::start(services, Some([self.name.clone(), name.clone()]));
        let seats = duel.reserve(&self.name).zip(duel.reserve(name));
        let (own, seat) = seats.context("That is you, in another window.")?;
        other.invitation = Some(HeldSeat { from: self.id, seat });
        other.inviter.send_replace(Some(self.name.clone()));
        self.invited = Some(invited);
        Ok(own)
    }

    fn decline(&self) {
        if let Some(me) = self.lobby.rooms().visits.get_mut(&self.id) {
            me.declined.extend(me.inviter.borrow().clone().map(|name| (name, Instant::now())));
            me.take_invitation();
        }
    }

    fn others(&self, most: usize) -> Crowd {
        let rooms = self.lobby.rooms();
        let presence = |(&id, visit): (&VisitId, &PresentVisitor)| Presence {
            id,
            name: visit.name.clone(),
            show: visit.show.borrow().clone(),
        };
        let others = rooms.visits.iter().filter(|(id, _)| **id != self.id);
        let first = others.take(most).map(presence).collect();
        let matches = rooms.matches.iter().filter_map(Weak::upgrade);
        let in_arena = matches.flat_map(|shared| shared.names()).collect();
        Crowd { count: rooms.visits.len() - 1, first, in_arena }
    }

    pub(super) fn dismiss_unemployed(&mut self) {
        if self.watching.as_ref().is_some_and(|watching| watching.employer.strong_count() == 0) {
            self.stop_watching();
        }
    }

    /// Only the latest picture is kept, so a slow watcher holds up nobody.
    pub(super) async fn next_event(&mut self) -> Event {
        let sight = async {
            let Watching { ticket, show, .. } = self.watching.as_mut()?;
            let seen = show.changed().await.map(|()| Seen::Show(show.borrow_and_update().clone()));
            Some((*ticket, seen.ok()))
        };
        tokio::select! {
            Some((ticket, seen)) = sight => {
                if seen.is_none() {
                    self.stop_watching();
                }
                Event::Report(Report::Reply(Reply::new(ticket, seen.unwrap_or(Seen::Gone))))
            }
            _sender_is_in_the_lobby = self.invitations.changed() => {
                Event::Invited(self.invitations.borrow_and_update().clone())
            }
        }
    }

    /// The lobby itself holds one receiver.
    pub(super) fn is_watched(&self) -> bool {
        self.show.receiver_count() > 1
    }

    pub(super) fn publish(&self, show: Option<Show>) {
        // From one menu to another is no news, and two who watch each other would never stop.
        self.show.send_if_modified(|old| std::mem::replace(old, show).is_some() || old.is_some());
    }

    pub(super) fn rename(&mut self, name: &Name) {
        self.name = name.clone();
        if let Some(visit) = self.lobby.rooms().visits.get_mut(&self.id) {
            visit.name = name.clone();
        }
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.stop_watching();
        self.lobby.rooms().visits.remove(&self.id);
        self.lobby.count.fetch_sub(1, Ordering::Relaxed);
    }
}
