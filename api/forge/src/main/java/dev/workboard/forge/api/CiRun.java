package dev.workboard.forge.api;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.CiResult;
import org.jspecify.annotations.Nullable;

/**
 * A status or a check run of a commit.
 *
 * @param job the id under which the forge keeps its log, if that is known
 */
public record CiRun(
        String name,
        CiResult.State state,
        String url,
        String text,
        @Nullable Long job) {
    /** Returns the name without the event that Gitea adds, so that a run for a pull request can be compared with one for a push. */
    public String check() {
        return name.replaceFirst(" \\((push|pull_request\\w*)\\)$", "");
    }

    public boolean failed() {
        return state == CiResult.State.FAILED;
    }

    public boolean pending() {
        return state == CiResult.State.PENDING;
    }

    /** A page shows the address as a link, so only a web address is kept. */
    public CiResult result(boolean flaky) {
        return new CiResult(
                Text.cut(name, 200), state, url.matches("https?://\\S{1,500}") ? url : null, flaky ? true : null);
    }
}
