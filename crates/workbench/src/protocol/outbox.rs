//! What the workbench has to say, until its runner collects it.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;

use super::{Event, Lane, Notice, Task, Ticket, Topic};
use crate::files::Source;
use crate::jobs::Job;
use crate::library::OwnRules;
use crate::storage::StorageTask;

pub struct Outbox {
    events: Vec<Event>,
    tasks: Vec<Task>,
    /// Not worth handing over, so the workbench does them itself.
    quick_jobs: VecDeque<(Ticket, Job)>,
    /// The one job in each lane whose outcome is still wanted.
    wanted: HashMap<Lane, Ticket>,
    jobs_started: u64,
    memory_bytes_for_a_job: usize,
    /// For the jobs that open something.
    own_rules: OwnRules,
}

impl Outbox {
    pub fn new(memory_bytes_for_a_job: usize) -> Self {
        Self {
            events: Vec::new(),
            tasks: Vec::new(),
            quick_jobs: VecDeque::new(),
            wanted: HashMap::new(),
            jobs_started: 0,
            memory_bytes_for_a_job,
            own_rules: OwnRules::default(),
        }
    }

    pub fn send(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn tell(&mut self, text: impl Display) {
        self.send(Event::Notice(Notice::information(text)));
    }

    pub fn warn(&mut self, topic: Topic, text: impl Display) {
        self.send(Event::Notice(Notice::problem(topic, text)));
    }

    pub fn store(&mut self, task: StorageTask) {
        self.tasks.push(Task::Storage(task));
    }

    pub fn limit_jobs(&mut self, memory_bytes: usize) {
        self.memory_bytes_for_a_job = memory_bytes;
    }

    pub fn own_rules(&mut self) -> &mut OwnRules {
        &mut self.own_rules
    }

    pub fn start_opening(&mut self, lane: Lane, source: Source) {
        self.start(lane, Job::Open(source, self.own_rules.clone()));
    }

    pub fn start(&mut self, lane: Lane, job: Job) {
        self.jobs_started += 1;
        let ticket = Ticket { lane, number: self.jobs_started };
        self.wanted.insert(lane, ticket);
        if job.is_quick() {
            self.quick_jobs.push_back((ticket, job));
        } else {
            self.tasks.push(Task::Job { ticket, job: Box::new(job), memory_bytes: self.memory_bytes_for_a_job });
        }
    }

    /// Whatever the lane's job comes to is no longer wanted.
    pub fn abandon(&mut self, lane: Lane) {
        self.wanted.remove(&lane);
    }

    /// Whether a finished job's outcome is wanted.
    pub fn redeem(&mut self, ticket: Ticket) -> bool {
        let is_wanted = self.wanted.get(&ticket.lane) == Some(&ticket);
        if is_wanted {
            self.wanted.remove(&ticket.lane);
        }
        is_wanted
    }

    pub fn take_quick_job(&mut self) -> Option<(Ticket, Job)> {
        self.quick_jobs.pop_front()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn take_tasks(&mut self) -> Vec<Task> {
        std::mem::take(&mut self.tasks)
    }
}
