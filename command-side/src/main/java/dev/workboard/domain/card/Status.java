package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;

/** A card's column. Events name it by its word, and tables by its {@link #code()}. */
public enum Status {
    TRIAGE(0),
    BACKLOG(1),
    TODO(2),
    SCHEDULED(3),
    READY(4),
    RUNNING(5),
    REVIEW(6),
    BLOCKED(7),
    DONE(8);

    /** The order of the columns in every list of cards. */
    public static final Comparator<Status> ORDER = Comparator.comparingInt(Status::code);

    private static final Map<Integer, Status> BY_CODE =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Status::code, status -> status));

    private final int code;

    Status(int code) {
        this.code = code;
    }

    /** The number that guard tables, views and search cursors hold. It never changes, and lists are sorted by it. */
    public int code() {
        return code;
    }

    public static Status ofCode(int code) {
        return requireNonNull(BY_CODE.get(code), () -> "no status has the code " + code);
    }

    /** Whether the card is still an idea, which nobody has planned to do. */
    public boolean isUnplanned() {
        return this == TRIAGE || this == BACKLOG;
    }

    /** Whether work has not begun, so that the card's parents and date may still move it. */
    public boolean settles() {
        return isUnplanned() || this == TODO || this == SCHEDULED || this == READY;
    }

    /** Whether a claim moves the card to {@code running}. */
    public boolean starts() {
        return this == BACKLOG || this == TODO || this == READY;
    }

    /** Whether work on the card has ended, well or badly. */
    public boolean isAfterWork() {
        return this == REVIEW || this == BLOCKED || this == DONE;
    }

    @Override
    public String toString() {
        return Text.word(this);
    }
}
