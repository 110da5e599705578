package dev.workboard.runner;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.worktree.Layout;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The commits that a runner's clone has with all their history, so that the server need not send them again. */
final class KnownCommits {
    private static final int MOST = 20;

    private KnownCommits() {}

    static List<String> of(BareRepository clone) throws IOException {
        return Stream.concat(clone.kept("base").stream(), clone.refs("refs/workboard/submodules/").values().stream())
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** Returns the commits of a layout that are worth knowing: the branch's, and those of the submodules. */
    static List<String> in(String base, Layout layout) {
        return Stream.concat(
                        Stream.of(base),
                        layout.submodules().stream()
                                .map(submodule -> submodule.layout().pinned()))
                .toList();
    }

    static void note(BareRepository clone, String base, Layout layout) throws IOException {
        List<String> commits = in(base, layout);
        for (int index = 0; index < commits.size(); index++) {
            clone.keep(index == 0 ? "base" : "submodules/" + (index - 1), commits.get(index));
        }
    }
}
