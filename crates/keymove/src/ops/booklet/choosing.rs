//! Which puzzles of a library go on which sheet.

use std::collections::{HashMap, HashSet};

use keymove_formats::{Input, Record};
use keymove_report::pupil::{Course, Week};
use keymove_store::{Found, Library, Pupil};
use keymove_words::theme_in_words;

use super::{Booklet, Chosen, Stock};
use crate::{
    library::{Picker, Register, now, plan_course},
    ops::{
        Host, Notice, RequestError,
        requests::OnInputs,
        worksheet::{Choice, Shortage, is_printable},
    },
};

const USUAL_COUNT: usize = 12;
/// With no count, all that match are printed if they are no more than this.
const MOST_UNCOUNTED: usize = 240;

/// The length of a course, and by how many points each week is harder than the last.
#[derive(Debug, Clone, Copy)]
pub(in crate::ops) struct Weeks {
    pub count: usize,
    pub step: Option<i32>,
}

/// The sheets that are wanted.
pub(in crate::ops) struct Order<'a> {
    pub on: &'a OnInputs,
    pub title: &'a str,
    pub choice: Choice,
    pub pupils: &'a [String],
    pub class: Option<&'a str>,
    /// The sheet that is to be printed again.
    pub again: Option<u32>,
    pub weeks: Option<Weeks>,
    pub is_preview: bool,
}

/// A booklet in the making.
struct Filling<'a> {
    order: &'a Order<'a>,
    stock: Stock<'a>,
    sheets: Vec<(Chosen, Vec<Record>)>,
    shortages: Vec<Shortage>,
    notices: Vec<Notice>,
    courses: Vec<Course>,
}

impl Order<'_> {
    fn is_for_pupils(&self) -> bool {
        !self.pupils.is_empty() || self.class.is_some()
    }

    /// The booklet, unless the inputs must be read through to choose.
    pub fn fill(&self, inputs: &[Input], host: &Host) -> Result<Option<Booklet>, RequestError> {
        let selection = self.on.selection();
        let is_plain =
            selection.is_indexed() && selection.sort.is_none() && selection.top.is_none();
        let is_matched = self.is_for_pupils() || self.weeks.is_some();
        let refuse = |cause: &str| Err(RequestError::Option(cause.into()));
        if !self.on.is_of_one_library(inputs, host)? {
            let cause = "a pupil's puzzles come from the library: `keymove import` the file, and give --collection in its place";
            return if is_matched { refuse(cause) } else { Ok(None) };
        } else if is_matched
            && (!is_plain || self.choice.level.is_some() && self.on.shelf.number.is_empty())
        {
            return refuse(
                "these puzzles are chosen to suit a rating, so --level, --sort, --top, --sound and --min-beauty do not apply",
            );
        } else if self.again.is_some() && !self.is_for_pupils() {
            return refuse("--again needs --pupil or --class");
        }
        let pupils = self.pupils_of(inputs, host)?;
        let stock = Stock::open(self.on, inputs, host)?;
        if !is_plain {
            return Ok(None);
        }
        let (sheets, shortages, courses) = Default::default();
        let notices = Vec::from_iter(stock.notice.clone());
        let mut filling = Filling { order: self, stock, sheets, shortages, notices, courses };
        if is_matched && self.again.is_none() {
            filling.rate_enough()?;
        }
        match (&pupils[..], self.weeks) {
            ([], None) => filling.add_for_anybody()?,
            ([], Some(weeks)) => filling.add_course(None, weeks)?,
            (_, None) => pupils.iter().try_for_each(|pupil| filling.add_for(pupil))?,
            (_, Some(weeks)) => {
                pupils.iter().try_for_each(|it| filling.add_course(Some(it), weeks))?
            }
        }
        let Filling { stock, sheets, shortages, notices, courses, .. } = filling;
        let (sheets, records): (_, Vec<_>) = sheets.into_iter().unzip();
        let (records, is_preview) = (records.concat(), self.is_preview);
        Ok(Some(Booklet {
            library: stock.library,
            sheets,
            records,
            is_preview,
            shortages,
            notices,
            courses,
        }))
    }

    fn pupils_of(&self, inputs: &[Input], host: &Host) -> Result<Vec<Pupil>, RequestError> {
        if !self.is_for_pupils() {
            return Ok(Vec::new());
        }
        let library = self.on.shelf.library.open_existing(inputs, host)?;
        let register = Register::of(&library);
        let mut pupils =
            self.class.map(|class| register.class(class)).transpose()?.unwrap_or_default();
        for name in self.pupils {
            pupils.extend(Some(register.find(name)?).filter(|it| !pupils.contains(it)));
        }
        Ok(pupils)
    }
}

impl Filling<'_> {
    fn count(&self) -> usize {
        self.order.choice.count.unwrap_or(USUAL_COUNT)
    }

    /// A course's `--rating` is that of its solver, and not of its puzzles.
    fn rate_enough(&mut self) -> Result<(), RequestError> {
        self.stock.query.rating.take_if(|_| self.order.weeks.is_some());
        self.stock.rate_enough()
    }

    /// Adds a sheet of these puzzles, the easiest first unless they are to keep their order.
    fn add(
        &mut self,
        title: String,
        pupil: Option<&Pupil>,
        numbers: Vec<i64>,
    ) -> Result<&[Record], RequestError> {
        let mut records = self.stock.records(numbers)?;
        if !self.order.choice.keeps_order {
            records.sort_by_key(|record| record.report.known_rating().unwrap_or(i32::MAX));
        }
        Ok(self.add_as_they_are(title, pupil, None, records))
    }

    /// The puzzles that the user has picked by their numbers, or has put in order.
    fn picked(&self) -> Result<Option<Vec<i64>>, RequestError> {
        let (Stock { library, query, .. }, shelf) = (&self.stock, &self.order.on.shelf);
        if !shelf.number.is_empty() {
            return self.named(0, HashSet::new());
        } else if !self.order.choice.keeps_order || shelf.like.is_some() {
            return Ok(None);
        }
        self.stock.rate_pending(query, Library::MOST_COMPARED)?;
        let found = library.search(query)?.first(Library::MOST_COMPARED)?;
        let numbers = Vec::from_iter(found.iter().map(|it| it.number));
        Ok(Some(match &query.collections[..] {
            [only] => library.in_order(only, &numbers)?,
            _ => numbers,
        }))
    }

    /// Those of the picked puzzles that the level and the count leave.
    fn choose_among(&mut self, numbers: Vec<i64>) -> Result<Vec<i64>, RequestError> {
        let number = |record: &Record| Some(record.report.library.as_ref()?.number);
        let records = self.stock.records(numbers.iter().copied())?;
        let unrated = records.iter().filter(|it| it.report.known_rating().is_none());
        let rated = self.stock.rated(unrated.filter_map(number))?;
        let rated: HashMap<_, _> = rated.iter().map(|it| (number(it), it)).collect();
        let known = records.iter().map(|it| rated.get(&number(it)).copied().unwrap_or(it));
        let candidates = known
            .filter(|it| is_printable(it))
            .filter_map(|it| Some((it.report.known_rating(), number(it)?)));
        let (chosen, shortages) = self.order.choice.among(candidates.collect(), records.len());
        self.shortages.extend(shortages);
        Ok(chosen)
    }

    fn add_as_they_are(
        &mut self,
        title: String,
        pupil: Option<&Pupil>,
        number: Option<u32>,
        records: Vec<Record>,
    ) -> &[Record] {
        if records.is_empty() {
            return &[];
        }
        let (pupil, count) = (pupil.cloned(), records.len());
        &self
            .sheets
            .push_mut((Chosen { title, pupil, number, is_provisional: false, count }, records))
            .1
    }

    fn named(&self, count: usize, seen: HashSet<i64>) -> Result<Option<Vec<i64>>, RequestError> {
        let Stock { library, query, options, .. } = &self.stock;
        Ok(self.order.on.shelf.named(library, (query, count), seen, &options.budget)?)
    }

    fn add_for_anybody(&mut self) -> Result<(), RequestError> {
        let (mut choice, title) = (self.order.choice, self.order.title.into());
        if let Some(picked) = self.picked()? {
            let numbers = self.choose_among(picked)?;
            return self.add(title, None, numbers).map(drop);
        } else if let Some(numbers) = self.named(self.count(), HashSet::new())? {
            return self.add(title, None, numbers).map(drop);
        }
        let (stock, size) =
            (&self.stock, choice.count.map_or(0, |it| it.saturating_mul(4)).max(MOST_UNCOUNTED));
        stock.rate_pending(&stock.query, choice.count.unwrap_or(MOST_UNCOUNTED))?;
        let search = stock.library.search(&stock.query)?;
        let mut pool = search.sample(size.min(usize::MAX / 2))?;
        let matters = choice.count.is_none() || pool.iter().any(|it| it.rating.is_none());
        let is_sample = matters && pool.len() >= size && search.first(size + 1)?.len() > size;
        if is_sample && choice.count.is_none() {
            choice.count = Some(USUAL_COUNT);
            self.notices.push(Notice::CountAssumed(USUAL_COUNT));
        }
        if is_sample && pool.iter().filter(|it| it.rating.is_some()).count() >= size / 4 {
            pool.retain(|it| it.rating.is_some());
        }
        let (rated, unrated): (Vec<Found>, Vec<Found>) =
            pool.iter().partition(|it| it.rating.is_some());
        let mut candidates = Vec::from_iter(rated.iter().map(|it| (it.rating, it.number)));
        for record in stock.rated(unrated.iter().map(|it| it.number))? {
            let held = record.report.library.as_ref().filter(|_| is_printable(&record));
            candidates.extend(held.map(|held| (record.report.known_rating(), held.number)));
        }
        let (numbers, shortages) = choice.among(candidates, pool.len());
        self.shortages.extend(shortages.into_iter().filter(|_| !pool.is_empty()));
        let records = self.stock.records(numbers)?;
        self.add_as_they_are(title, None, None, records);
        Ok(())
    }

    fn add_for(&mut self, pupil: &Pupil) -> Result<(), RequestError> {
        if self.order.again.is_some() {
            let sheet = Register::of(&self.stock.library).sheet(pupil, self.order.again)?;
            let records = self.stock.records(sheet.puzzles.iter().map(|it| it.0))?;
            self.add_as_they_are(sheet.title, Some(pupil), Some(sheet.number), records);
            return Ok(());
        } else if let Some(picked) = self.picked()? {
            let numbers = self.choose_among(picked)?;
            return self.add(self.order.title.into(), Some(pupil), numbers).map(drop);
        }
        let (register, count) = (Register::of(&self.stock.library), self.count());
        let (numbers, aim) = match self.named(count, register.seen(pupil)?)? {
            Some(numbers) => (numbers, None),
            None => {
                let mut picker =
                    Picker::for_pupil(&register, pupil, self.stock.query.clone(), now())?;
                (
                    picker.sheet(count)?,
                    Some(picker.aim()).filter(|_| self.stock.query.rating.is_none()),
                )
            }
        };
        self.note_shortage(&pupil.name, numbers.len(), count);
        let rating = mean_rating(self.add(self.order.title.into(), Some(pupil), numbers)?);
        self.note_gap(&pupil.name, rating.zip(aim));
        Ok(())
    }

    /// Says so if the mean rating of a sheet is far from the one that was aimed at.
    fn note_gap(&mut self, owner: &str, ratings: Option<(i32, i32)>) {
        const WIDE: i32 = 150;
        let gap = ratings.map(|(mean, aim)| (mean - aim) / 10 * 10).filter(|gap| gap.abs() >= WIDE);
        self.shortages.extend(gap.map(|gap| Shortage::Unsuited(owner.into(), gap)));
    }

    fn note_shortage(&mut self, owner: &str, found: usize, wanted: usize) {
        if found < wanted {
            self.shortages.push(Shortage::TooFewUnseen { owner: owner.into(), found, wanted });
        }
    }

    fn add_course(&mut self, pupil: Option<&Pupil>, weeks: Weeks) -> Result<(), RequestError> {
        const USUAL_STEP: i32 = 25;
        let (library, query) = (&self.stock.library, self.stock.query.clone());
        let ratings = self.order.on.selection().rating.map(|range| range.into_inner());
        let mut picker = match (pupil, ratings) {
            (Some(pupil), None) => Picker::for_pupil(&Register::of(library), pupil, query, now())?,
            (None, Some((first, _))) => Picker::for_rating(library, first, query),
            _ => {
                return Err(RequestError::Option(
                    "a course is for --pupil or --class, or else for a --rating".into(),
                ));
            }
        };
        let rise = ratings.map(|(first, last)| last - first).filter(|&rise| rise > 0);
        let step = weeks.step.or(rise.map(|rise| rise / (weeks.count as i32 - 1).max(1)));
        let (mut course, aim) = (Course::default(), picker.aim());
        (course.pupil, course.rating) = (pupil.map(|it| it.name.clone()), picker.rating());
        let plan =
            plan_course(&mut picker, (weeks.count, self.count()), step.unwrap_or(USUAL_STEP))?;
        let found = plan.iter().map(|(_, numbers)| numbers.len()).sum();
        self.note_shortage(
            course.pupil.as_deref().unwrap_or("the course"),
            found,
            weeks.count * self.count(),
        );
        for (number, (theme, numbers)) in (1..).zip(plan).filter(|(_, week)| !week.1.is_empty()) {
            let topic =
                theme.map(|it| format!(": {}", theme_in_words(it.tag()))).unwrap_or_default();
            let title = format!("Week {number}{topic}");
            let records = self.add(title, pupil, numbers)?;
            let reports = Vec::from_iter(records.iter().map(|it| &it.report));
            let mut week = Week::default();
            (week.week, week.theme) = (number, theme.map(|it| it.tag().into()));
            week.rating = mean_rating(records).unwrap_or(0);
            week.puzzles = reports.iter().map(|it| it.id.clone()).collect();
            week.numbers =
                reports.iter().filter_map(|it| Some(it.library.as_ref()?.number)).collect();
            course.weeks.push(week);
        }
        self.note_gap(
            course.pupil.as_deref().unwrap_or("the course"),
            course.weeks.first().map(|it| (it.rating, aim)),
        );
        self.courses.push(course);
        Ok(())
    }
}

fn mean_rating(records: &[Record]) -> Option<i32> {
    let ratings = Vec::from_iter(records.iter().filter_map(|it| it.report.known_rating()));
    ratings.iter().sum::<i32>().checked_div(ratings.len() as i32)
}
