package dev.workboard.domain.board;

import static dev.workboard.domain.Values.or;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.workspace.Workspace;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an operator can set on a board. As a change, an absent field means that it is kept. */
public record BoardSettings(
        @FreeText @Nullable String name,
        @FreeText @Nullable String description,
        @FreeText @Nullable String icon,
        @FreeText @Nullable String color,
        @Retained @Nullable String automationJobId,
        @Nullable Workspace defaultWorkspace,
        @Nullable Orchestration orchestration) {
    public static final BoardSettings NONE = new BoardSettings(null, null, null, null, null, null, null);

    /** The settings that can be cleared again. */
    public enum Clearable {
        ICON,
        COLOR,
        DESCRIPTION,
        AUTOMATION_JOB
    }

    BoardSettings with(BoardSettings change) {
        return new BoardSettings(
                or(change.name, name),
                or(change.description, description),
                or(change.icon, icon),
                or(change.color, color),
                or(change.automationJobId, automationJobId),
                or(change.defaultWorkspace, defaultWorkspace),
                change.orchestration == null
                        ? orchestration
                        : requireNonNullElse(orchestration, Orchestration.NONE).with(change.orchestration));
    }

    BoardSettings without(Set<Clearable> cleared) {
        return new BoardSettings(
                name,
                cleared.contains(Clearable.DESCRIPTION) ? null : description,
                cleared.contains(Clearable.ICON) ? null : icon,
                cleared.contains(Clearable.COLOR) ? null : color,
                cleared.contains(Clearable.AUTOMATION_JOB) ? null : automationJobId,
                defaultWorkspace,
                orchestration);
    }

    public BoardSettings withDefaultWorkspace(Workspace workspace) {
        return new BoardSettings(name, description, icon, color, automationJobId, workspace, orchestration);
    }
}
