//! The one error type.

use crate::message::{Message, message};

use std::fmt::{self, Debug, Display};
use std::path::Path;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no result. Its text names the cause and is fit to show to a user.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
    /// The label of the player that is to blame, if one is.
    player: Option<String>,
    /// Whether we ran out of threads, processes or the like, which is no player's fault.
    is_shortage: bool,
    /// Whether a player failed by not answering in time.
    is_late: bool,
    /// Whether we could not tell how to call a player, which may be sound all the same.
    is_unreadable: bool,
}

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// A `main` or a test that returns an error prints it this way.
impl Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Bad input, or a file that cannot be read or written.
    Input,
    /// The work would not fit in memory, or would not end in a useful time.
    TooLarge,
    /// An external player could not start, or could not go on.
    Bot,
    /// An exact result was asked for, but play can go on for ever, or the players or the openings
    /// leave it to chance.
    NotExact,
    /// The run was told to stop.
    Interrupted,
}

impl Error {
    #[doc(hidden)]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let message = Box::new(message.into());
        Self {
            kind,
            message,
            player: None,
            is_shortage: false,
            is_late: false,
            is_unreadable: false,
        }
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn shortage(message: impl Into<Message>) -> Self {
        Self { is_shortage: true, ..Self::input(message) }
    }

    #[doc(hidden)]
    pub fn is_shortage(&self) -> bool {
        self.is_shortage
    }

    #[doc(hidden)]
    pub fn late(message: impl Into<Message>) -> Self {
        Self { is_late: true, ..Self::new(ErrorKind::Bot, message) }
    }

    #[doc(hidden)]
    pub fn is_late(&self) -> bool {
        self.is_late
    }

    #[doc(hidden)]
    pub fn unreadable(message: impl Into<Message>) -> Self {
        Self { is_unreadable: true, ..Self::input(message) }
    }

    #[doc(hidden)]
    pub fn is_unreadable(&self) -> bool {
        self.is_unreadable
    }

    #[doc(hidden)]
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// A failure to `action` ("read", "write") a file.
    #[doc(hidden)]
    pub fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::input(cause).within(format_args!("cannot {action} {}", path.display()))
    }

    /// Says where the error arose: a file and line, a player, a check.
    #[doc(hidden)]
    pub fn within(self, place: impl Display) -> Self {
        // A label or a file's name must not start a line of its own.
        let place = place.to_string().replace('\n', "\\n");
        match self.kind {
            ErrorKind::Interrupted => self,
            _ => self.reworded(|message| message!("{place}: {}", message)),
        }
    }

    #[doc(hidden)]
    pub fn reworded(self, reword: impl FnOnce(Message) -> Message) -> Self {
        Self { message: Box::new(reword(*self.message)), ..self }
    }

    /// Adds advice, or anything else, to the end of the text.
    #[doc(hidden)]
    pub fn followed_by(mut self, more: impl Into<Message>) -> Self {
        *self.message += more;
        self
    }

    #[doc(hidden)]
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Names the player that is to blame for the error.
    #[doc(hidden)]
    pub fn blaming(self, label: &str) -> Self {
        Self { player: Some(label.to_owned()), ..self.within(label) }
    }

    #[doc(hidden)]
    pub fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }
}

/// Returns an error with a [`Message`], or with the text of a `format!`. It is an input error unless
/// its kind comes first.
#[macro_export]
macro_rules! refuse {
    ($kind:ident: $format:literal $($arguments:tt)*) => {
        $crate::refuse!($kind: format!($format $($arguments)*))
    };
    ($kind:ident: $message:expr) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, $message).into())
    };
    ($($message:tt)*) => {
        $crate::refuse!(Input: $($message)*)
    };
}
pub use refuse;
