//! Attaching reviews of pupils' games.

use clap::Args;
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_report::review::Review;

use super::reply_on;
use crate::{
    library::{Register, now},
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// Reviews of pupils' games.
#[derive(Args)]
pub struct AttachReviews {
    /// Whose it is, if the games have another name [default: the pupil of the player's name]
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

/// A file and a line, with the review there or what is wrong there.
type Found = (String, Result<Review, String>);

fn reviews_in(inputs: Vec<Input>) -> Result<Vec<Found>, RequestError> {
    let mut reviews = Vec::new();
    for input in inputs {
        let (file, text) = (input.name(), input.read_text()?);
        let mut stream = serde_json::Deserializer::from_str(&text).into_iter::<Review>();
        while let Some(review) = stream.next() {
            let line = match &review {
                Ok(_) => text[..stream.byte_offset()].lines().count(),
                Err(error) => error.line(),
            };
            let review = review
                .ok()
                .filter(|it| !it.player.is_empty() && it.schema == keymove_report::SCHEMA);
            let cause = || {
                "it is no review that this Keymove reads; `keymove review GAMES --format jsonl` writes them".into()
            };
            let is_foreign = review.is_none();
            reviews.push((format!("{file}:{line}"), review.ok_or_else(cause)));
            if is_foreign {
                break;
            }
        }
    }
    Ok(reviews)
}

impl Errand for AttachReviews {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (reviews, library) = (reviews_in(inputs)?, self.library.open_existing(&[], host)?);
        let register = Register::of(&library);
        let given = self.pupil.as_deref().map(|name| register.find(name)).transpose()?;
        if given.is_some() && reviews.len() > 1 {
            return Err(RequestError::Option(
                "--pupil takes one review: give --player to `keymove review`".into(),
            ));
        }
        let (mut pupils, mut refusals, mut added) = (Vec::new(), Vec::new(), 0);
        for (place, review) in reviews {
            let whose = |review: Review| {
                let pupil = given.clone().map_or_else(|| register.find(&review.player), Ok);
                Ok((pupil.map_err(|error| error.to_string())?, review))
            };
            match review.and_then(whose) {
                Ok((pupil, review)) => {
                    added += usize::from(library.add_review(pupil.id, now(), &review)?);
                    pupils.extend(Some(pupil).filter(|it| !pupils.contains(it)));
                }
                Err(cause) => refusals.push(format!("{place}: {cause}")),
            }
        }
        let done = format!("Attached {}", counted(added, "new review"));
        Ok(Reply { refusals, ..reply_on(&library, &pupils, &done)? })
    }
}
