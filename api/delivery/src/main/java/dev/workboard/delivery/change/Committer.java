package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitIdentity;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the commits that land, as the operator's own Git would: under their identity, and signed if they sign. */
public record Committer(Project project, GitIdentity author, GitIdentity committer) {
    public static Committer of(Project project) throws IOException {
        GitSettings settings = project.copy().settings;
        String configured = project.settings().commit().author();
        GitIdentity author = configured != null
                ? GitIdentity.parse(configured)
                : GitIdentity.ofOperator(settings, "AUTHOR").orElse(GitIdentity.WORKBOARD);
        return new Committer(
                project, author, GitIdentity.ofOperator(settings, "COMMITTER").orElse(author));
    }

    /** Returns the whole message with which a card's change lands. */
    public String messageOf(Card card) {
        CardChange change = requireNonNull(card.change());
        String recorded = requireNonNull(change.committed()).message();
        String agent = change.submission().author();

        return CommitMessage.withTrailers(
                        recorded != null ? recorded : CommitMessage.of(card, null),
                        card.id(),
                        agent.equals(Card.DISPATCHER)
                                ? defaultAgent(change.submission().engine())
                                : agent,
                        Boolean.TRUE.equals(project.settings().commit().signOff()) ? author : null)
                + Stream.ofNullable(change.submission().coAuthors())
                        .flatMap(List::stream)
                        .filter(identity ->
                                identity.matches("[^<>\\p{Cc}]+ <[^<>\\s]+>") && !identity.equals(author.toString()))
                        .map(identity -> "Co-authored-by: " + identity + "\n")
                        .collect(joining());
    }

    /** The default agent has no name of its own, so it goes by that of its engine. */
    private static String defaultAgent(@Nullable String engine) {
        return engine == null || engine.equals("command") ? Card.DISPATCHER : engine;
    }

    public String commit(BareRepository repository, Card card, String tree, String parent) throws IOException {
        return commit(repository, messageOf(card), tree, List.of(parent));
    }

    public String commit(BareRepository repository, String message, String tree, List<String> parents)
            throws IOException {
        boolean signs = requireNonNullElse(
                project.settings().commit().sign(), project.copy().settings.isOn("commit.gpgsign"));
        Git.Result made = repository
                .git
                .with(author.as("AUTHOR"))
                .with(committer.as("COMMITTER"))
                .reading(message)
                .attempt(Stream.concat(
                                Stream.of("commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", tree),
                                parents.stream().flatMap(parent -> Stream.of("-p", parent)))
                        .toArray(String[]::new));
        if (made.status() != 0) {
            throw new IOException((signs
                            ? "Git could not sign the commit. Make the key usable by the server, or set commit: {sign: false} on the repository. "
                            : "Git could not make the commit. ")
                    + Remote.oneLine(made.complaint()));
        }
        BareRepository.noteTree(made.output().strip(), repository.treeOf(tree));
        return made.output().strip();
    }
}
