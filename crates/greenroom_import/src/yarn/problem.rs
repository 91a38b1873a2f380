//! Findings about one Yarn file, before they are given a line and a column.

use greenroom_story::{Diagnostic, Severity, StoryBuilder, source::FileId};

use super::syntax::Span;

/// A file that is not Yarn at all has a mistake on every line; nobody reads past this many.
const MOST_OF_A_SEVERITY: usize = 1_000;

/// The kinds of finding. Their names are part of what `greenroom check --json` prints.
#[derive(Clone, Copy)]
pub(super) enum Code {
    AmbiguousCase,
    ArgumentCount,
    CommandAfterLine,
    CutText,
    DuplicateCase,
    DuplicateEnum,
    DuplicateFact,
    DuplicateTitle,
    EmptyEnum,
    EmptyIndentation,
    EmptyNode,
    InvalidEscape,
    InvalidRawValue,
    InvalidTitle,
    LineAfterCommand,
    LineTags,
    LooksLikeCommand,
    MisplacedKeyword,
    MissingBody,
    MissingExpression,
    MissingNodeEnd,
    MissingRawValue,
    MissingTitle,
    MixedRawValues,
    OutsideOption,
    ShadowExpression,
    ShadowText,
    Syntax,
    Limit,
    TypeMismatch,
    UnclosedBlock,
    UnclosedCommand,
    UnclosedNode,
    UndeclaredFact,
    UndeclaredFunction,
    UndeterminedType,
    UnknownCase,
    UnknownType,
    WideIndent,
    Yarn1Link,
}

impl Code {
    fn name(self) -> &'static str {
        match self {
            Self::AmbiguousCase => "ambiguous-case",
            Self::ArgumentCount => "argument-count",
            Self::CommandAfterLine => "command-after-line",
            Self::CutText => "cut-text",
            Self::DuplicateCase => "duplicate-case",
            Self::DuplicateEnum => "duplicate-enum",
            Self::DuplicateFact => "duplicate-fact",
            Self::DuplicateTitle => "duplicate-title",
            Self::EmptyEnum => "empty-enum",
            Self::EmptyIndentation => "empty-indentation",
            Self::EmptyNode => "empty-node",
            Self::InvalidEscape => "invalid-escape",
            Self::InvalidRawValue => "invalid-raw-value",
            Self::InvalidTitle => "invalid-title",
            Self::LineAfterCommand => "line-after-command",
            Self::LineTags => "line-tags",
            Self::LooksLikeCommand => "looks-like-command",
            Self::MisplacedKeyword => "misplaced-keyword",
            Self::MissingBody => "missing-body",
            Self::MissingExpression => "missing-expression",
            Self::MissingNodeEnd => "missing-node-end",
            Self::MissingRawValue => "missing-raw-value",
            Self::MissingTitle => "missing-title",
            Self::MixedRawValues => "mixed-raw-values",
            Self::OutsideOption => "outside-option",
            Self::ShadowExpression => "shadow-expression",
            Self::ShadowText => "shadow-text",
            Self::Syntax => "syntax",
            Self::Limit => "limit",
            Self::TypeMismatch => "type-mismatch",
            Self::UnclosedBlock => "unclosed-block",
            Self::UnclosedCommand => "unclosed-command",
            Self::UnclosedNode => "unclosed-node",
            Self::UndeclaredFact => "undeclared-fact",
            Self::UndeclaredFunction => "undeclared-function",
            Self::UndeterminedType => "undetermined-type",
            Self::UnknownCase => "unknown-case",
            Self::UnknownType => "unknown-type",
            Self::WideIndent => "wide-indent",
            Self::Yarn1Link => "yarn-1-link",
        }
    }
}

pub(super) struct Problem {
    pub span: Span,
    diagnostic: Diagnostic,
}

impl Problem {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            diagnostic: Diagnostic::error(code.name(), message),
        }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            diagnostic: Diagnostic::warning(code.name(), message),
        }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self {
            diagnostic: self.diagnostic.with_remedy(remedy),
            ..self
        }
    }

    /// Offers the closest of `names` instead of the remedy, if one is close to `name`.
    pub fn suggest<'a>(self, name: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match greenroom_story::suggest(name, names) {
            Some(close) => self.remedy(format!("did you mean `{close}`?")),
            None => self,
        }
    }
}

/// The findings about one file.
#[derive(Default)]
pub(super) struct Problems {
    kept: Vec<Problem>,
    errors: usize,
    warnings: usize,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        let count = match problem.diagnostic.severity() {
            Severity::Error => &mut self.errors,
            _ => &mut self.warnings,
        };
        *count += 1;
        if *count <= MOST_OF_A_SEVERITY {
            self.kept.push(problem);
        } else if *count == MOST_OF_A_SEVERITY + 1 {
            let message = format!(
                "only the first {MOST_OF_A_SEVERITY} errors and warnings of a file are shown"
            );
            self.kept.push(
                Problem::warning(Code::Limit, problem.span, message)
                    .remedy("mend those, and check again"),
            );
        }
    }

    pub fn last(&self) -> Option<&Problem> {
        self.kept.last()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether a costly search for a close name is still worth it.
    pub fn are_few(&self) -> bool {
        self.kept.len() < 50
    }

    pub fn into_errors(self) -> impl Iterator<Item = (Span, Diagnostic)> {
        let all = self
            .kept
            .into_iter()
            .map(|problem| (problem.span, problem.diagnostic));
        all.filter(|(_, diagnostic)| diagnostic.is_error())
    }

    pub fn report(self, file: FileId, builder: &mut StoryBuilder) {
        for problem in self.kept {
            builder.report(file.span(problem.span.range()), problem.diagnostic);
        }
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}
