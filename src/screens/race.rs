//! Two pilots side by side on the same seed. Races are not ranked.

use std::cmp::Reverse;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::Viewer;
use crate::app::{Binding, Context, Keys, Reply, Screen};
use crate::config::Action;
use crate::gameplay::{GamePlan, Pace, PilotGame};
use crate::widgets::{BoardView, EndAnimation, LeftAndRight, Scale, Scene, Styles, Window, charts};
use zmica_core::game::{Size, Speed};
use zmica_core::text::thousands;
use zmica_match::Steerer;

/// The frames that the result stays for.
const RESULT_FRAMES: u16 = 50;
/// The rows around the boards: three above each, the verdict and the footer.
const SPARE_ROWS: u16 = 5;
/// What the lines above a board would like.
const LANE_COLUMNS: u16 = 30;

pub(crate) struct Race {
    lanes: [PilotGame; 2],
    wins: [u64; 2],
    pace: Pace,
    is_paused: bool,
    shows_streets: bool,
    /// Set once both have finished.
    result: Option<EndAnimation>,
    plan: GamePlan,
}

impl Race {
    pub(crate) fn new(plan: GamePlan, pilots: [Steerer; 2], context: &mut Context) -> Race {
        Race {
            lanes: line_up(&plan, pilots, context),
            wins: [0; 2],
            pace: plan.speed.unwrap_or(Speed::FASTEST).into(),
            is_paused: false,
            shows_streets: false,
            result: None,
            plan,
        }
    }

    fn size(&self) -> Size {
        self.lanes[0].run.game.board().size()
    }

    /// The lane with the higher score, or with the fewer steps to it.
    fn leader(&self) -> Option<usize> {
        let merit = |lane: &PilotGame| (lane.run.game.score(), Reverse(lane.run.game.steps()));
        let [left, right] = self.lanes.each_ref().map(merit);
        (left != right).then_some(usize::from(right > left))
    }

    /// Neither may run ahead because the other thinks more slowly.
    fn play(&mut self, steps: usize, context: &mut Context) {
        let mut racing: Vec<&mut PilotGame> =
            self.lanes.iter_mut().filter(|lane| !lane.has_ended()).collect();
        let ready = racing.iter().map(|lane| lane.moves_ready()).fold(steps, usize::min);
        for lane in &mut racing {
            lane.play_ready(ready);
            lane.think_ahead(steps, context);
            self.is_paused |= lane.is_a_bots_failure();
        }
        if self.result.is_none() && self.lanes.iter().all(PilotGame::has_ended) {
            self.result = Some(EndAnimation { frame: 0, frames: RESULT_FRAMES });
            if let Some(lane) = self.leader() {
                self.wins[lane] += 1;
            }
        }
    }

    /// The lane of the user's own bot. Of two, that of the one which failed last.
    fn bots_lane(&self) -> Option<&PilotGame> {
        let bots = self.lanes.iter().filter(|lane| lane.is_a_bots());
        bots.max_by_key(|lane| (lane.is_a_bots_failure(), lane.run.game.steps()))
    }

    fn look_back(&mut self, _: Action, context: &mut Context) {
        if let Some(viewer) = self.bots_lane().and_then(|lane| Viewer::looking_back(lane, context))
        {
            context.open(viewer);
        }
    }

    fn pilots(&self) -> [Steerer; 2] {
        self.lanes.each_ref().map(|lane| lane.pilot().clone())
    }

    fn next_race(&mut self, pilots: [Steerer; 2], context: &mut Context) {
        self.plan.next_seed();
        self.lanes = line_up(&self.plan, pilots, context);
        self.result = None;
        self.is_paused = false;
    }

    fn change_left_pilot(&mut self, _: Action, context: &mut Context) {
        let [left, right] = self.pilots();
        self.wins = [0; 2];
        self.next_race([context.player.pilot_after(&left), right], context);
    }

    fn draw_lane(
        &self,
        frame: &mut Frame<'_>,
        area: Rect,
        index: usize,
        scale: Scale,
        context: &Context,
    ) {
        let (lane, styles) = (&self.lanes[index], &context.styles);
        let game = &lane.run.game;
        let framed = scale.framed(self.size());
        let [who, score, filled, board] = Layout::vertical([1, 1, 1, framed.rows]).areas(area);
        let [who, score, filled] = [who, score, filled].map(|row| row.inner(Margin::new(1, 0)));
        let wins = match self.wins[index] {
            1 => "1 win".to_owned(),
            wins => format!("{wins} wins"),
        };
        let title = Span::styled(lane.pilot().name().to_string(), styles.accent);
        frame.render_widget(LeftAndRight::new(title, Span::styled(wins, styles.dim)), who);
        let points = Span::styled(format!("Score {}", thousands(game.score())), styles.strong);
        let steps = Span::styled(format!("{} steps", thousands(game.steps())), styles.dim);
        frame.render_widget(LeftAndRight::new(points, steps), score);
        let share = game.snake().length() as f64 / game.board().reachable() as f64;
        let label = Span::styled(format!("{:3.0}%", 100.0 * share), styles.dim);
        frame.render_widget(charts::gauge(label, share, styles.good, styles), filled);
        let scene = Scene { shows_streets: self.shows_streets, ..lane.scene(context) };
        let view = BoardView::new(scene, scale, styles).banner(lane.verdict(styles));
        frame.render_widget(view, framed.centred_in(board));
    }

    fn status(&self, styles: &Styles) -> Line<'static> {
        match (self.result, self.leader()) {
            (Some(_), Some(lane)) => {
                let winner = self.lanes[lane].pilot().name();
                Line::styled(format!("{winner} wins the race!"), styles.good.bold())
            }
            (Some(_), None) => Line::styled("A dead heat!", styles.good.bold()),
            (None, _) if self.is_paused => Line::styled("Paused", styles.accent),
            (None, _) => {
                Line::styled(format!("{}, the same seed, {}", self.size(), self.pace), styles.dim)
            }
        }
    }
}

/// What each of the two boards may take.
fn room(window: Window) -> Window {
    Window::new(window.columns.saturating_sub(2) / 2, window.rows.saturating_sub(SPARE_ROWS))
}

fn line_up(plan: &GamePlan, pilots: [Steerer; 2], context: &mut Context) -> [PilotGame; 2] {
    let room = room(context.window.at_least(Window::SMALLEST)).minus(2, 2).cells();
    let run = plan.start_for_pilot(room.even_within(Size::DEFAULT), context);
    pilots.map(|pilot| PilotGame::new(run.clone(), pilot, context))
}

impl Keys for Race {
    fn bindings(&self) -> Vec<Binding<Race>> {
        vec![
            Binding::pause(self.is_paused, |race, _, _| race.is_paused = !race.is_paused),
            Binding::new(&[Action::StepBack], "look back", Race::look_back)
                .when(self.is_paused && self.bots_lane().is_some()),
            Binding::new(Pace::KEYS, "speed", |race, action, _| race.pace.adjust(action)),
            Binding::new(&[Action::Pilot], "left pilot", Race::change_left_pilot),
            Binding::new(&[Action::Step], "step", |race: &mut Race, _, context| {
                race.play(1, context)
            })
            .when(self.is_paused),
            Binding::new(&[Action::Restart], "next race", |race, _, context| {
                race.next_race(race.pilots(), context);
            }),
            Binding::new(&[Action::Streets], "streets", |race, _, _| {
                race.shows_streets = !race.shows_streets;
            }),
        ]
    }
}

impl Screen for Race {
    fn receive(&mut self, reply: &mut Reply, _: &mut Context) {
        for lane in &mut self.lanes {
            lane.receive(reply);
        }
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        match self.result {
            _ if self.is_paused => None,
            Some(_) => Some(EndAnimation::PERIOD),
            None => Some(self.pace.period()),
        }
    }

    fn tick(&mut self, context: &mut Context) {
        for ending in self.lanes.iter_mut().filter_map(|lane| lane.ending.as_mut()) {
            ending.advance(1);
        }
        let Some(result) = &mut self.result else {
            return self.play(self.pace.steps_a_tick(), context);
        };
        result.advance(1);
        if result.is_over() {
            self.next_race(self.pilots(), context);
        }
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    fn needs(&self, context: &Context) -> Window {
        let board = Scale::smallest(&context.styles.theme).framed(self.size());
        board.plus(board.columns + 2, SPARE_ROWS).at_least(Window::SMALLEST)
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        vec!["The higher score wins, or the fewer steps to it. Races are not ranked.".to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let room = room(context.window);
        let scale = Scale::best(self.size(), room, &styles.theme);
        let framed = scale.framed(self.size());
        let [lanes, status] = Layout::vertical([framed.rows + 3, 1]).flex(Flex::Center).areas(area);
        let width = Constraint::Length(framed.columns.max(LANE_COLUMNS).min(room.columns));
        let places: [Rect; 2] =
            Layout::horizontal([width; 2]).spacing(2).flex(Flex::Center).areas(lanes);
        for (index, place) in places.into_iter().enumerate() {
            self.draw_lane(frame, place, index, scale, context);
        }
        frame.render_widget(self.status(styles).centered(), status);
        let forfeit = self.lanes.iter().find_map(|lane| lane.forfeit_popup(styles));
        if let Some(popup) = forfeit.filter(|_| self.is_paused) {
            frame.render_widget(&popup, popup.place_in(area, 76));
        }
    }
}
