package dev.workboard.cli.gate;

import dev.workboard.cli.terminal.Terminal;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts one question at a time to the person, so that an answer can go only to the question that was printed last. A
 * question is known by its subject, which names exactly what is asked about, such as a card and a commit.
 */
final class Prompt {
    private final Terminal terminal;
    private final Supplier<Answers> source;
    private @Nullable Answers answers;
    private @Nullable String open;
    private boolean awaited;

    /** The source of the answers is opened only for the first question. */
    Prompt(Terminal terminal, Supplier<Answers> source) {
        this.terminal = terminal;
        this.source = source;
    }

    boolean isFree() {
        return open == null;
    }

    /** Prints the question, after all that the person must have seen to answer it. */
    void ask(String subject, String question) {
        terminal.out().flush();
        answers().beforeQuestion();
        terminal.print(question);
        terminal.out().flush();
        open = subject;
        awaited = true;
    }

    /** Returns the answer if the open question is about this subject and has got one, which closes it. */
    Optional<String> answerTo(String subject) {
        if (!subject.equals(open)) {
            return Optional.empty();
        }
        awaited = true;
        Optional<String> answer = answers().poll();
        if (answer.isPresent()) {
            open = null;
        }
        return answer;
    }

    /** Whether the open question is about this subject, and the input has ended without an answer. */
    boolean isUnanswerable(String subject) {
        return subject.equals(open) && answers().exhausted();
    }

    /** Closes a question whose answer nobody has awaited since the last call, as it was settled elsewhere. */
    void closeIfSettled() {
        if (open != null && !awaited) {
            terminal.print("That needs no answer any more.");
            open = null;
        }
        awaited = false;
    }

    private Answers answers() {
        if (answers == null) {
            answers = source.get();
        }
        return answers;
    }
}
