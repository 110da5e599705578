package dev.workboard.forge;

import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.Status;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.ForgeRefusal;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.pull.PullRequestStep;
import dev.workboard.forge.pull.Turn;
import dev.workboard.forge.pull.UpdateTurn;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.node.config.SecretValues;
import dev.workboard.query.gate.ListForgeCards;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Polls one repository's forge, and takes its pull requests and issues their next steps. It keeps nothing that a restart may not forget. */
final class ForgeWatch {
    private final String name;
    private final ForgeSettings settings;
    private final Forge forge;
    private final GateServices services;
    private final PollBudget budget = new PollBudget();
    private final IssueWatch issues = new IssueWatch();
    private final UpdateTurn updates;

    private List<Pull> open = List.of();
    private volatile long nextPollAt;
    private volatile boolean troubled;

    /** The deleted cards' branches that were last seen to have no open pull request. */
    private volatile List<String> closedOrphans = List.of();

    ForgeWatch(String name, ForgeSettings settings, Forge forge, GateServices services) {
        this.name = name;
        this.settings = settings;
        this.forge = forge;
        this.services = services;
        updates = new UpdateTurn(services.clock());
    }

    ForgeSettings settings() {
        return settings;
    }

    private ListForgeCards.Watched watched() {
        return services.queries().ask(new ListForgeCards(name)).join();
    }

    private List<Card> withPullRequests(List<Card> cards) {
        return cards.stream()
                .filter(card -> PullRequestStep.isPastChecks(card, name)
                        || PullRequestStep.unmerged(card, name).isPresent())
                .toList();
    }

    /** A card that a worker has is written all the time, and nothing about its pull request follows from that. */
    private boolean isNews(Card card) {
        return budget.isNews(card)
                && (PullRequestStep.isPastChecks(card, name) || card.archived() || card.status() == Status.DONE);
    }

    Optional<Duration> dueIn() {
        ListForgeCards.Watched watched = watched();
        if (troubled
                || !closedOrphans.equals(watched.orphans())
                || withPullRequests(watched.cards()).stream().anyMatch(this::isNews)) {
            return Optional.of(Duration.ZERO);
        }
        return watched.cards().isEmpty() && settings.issueLabel() == null && nextPollAt != 0
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(
                        Math.max(0, nextPollAt - services.clock().millis())));
    }

    void turn(SecretValues secrets, String pageUrl, BooleanSupplier leads) throws IOException {
        try {
            poll(secrets, pageUrl, leads);
            troubled = false;
            services.repositories().noteForge(name, null);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            troubled = true;
            String trouble = e instanceof ForgeRefusal
                    ? "The repository " + settings.repository() + " cannot be used with this token. " + e.getMessage()
                    : Repositories.describe(e);
            services.repositories().noteForge(name, secrets.mask(trouble));
            throw new Workspaces.RepositoryAway(secrets.mask(trouble), e);
        }
    }

    private void poll(SecretValues secrets, String pageUrl, BooleanSupplier leads) throws IOException {
        forge.beginTurn();
        ListForgeCards.Watched watched = watched();
        long now = services.clock().millis();
        boolean isPoll = troubled || now >= nextPollAt || !closedOrphans.equals(watched.orphans());
        if (isPoll) {
            open = forge.openPulls();
            nextPollAt = now + settings.pollSeconds() * 1000L;
        }
        Repositories repositories = services.repositories();
        Project project = repositories.open(name);
        List<Card> cards = withPullRequests(watched.cards());
        updates.keepWithin(cards);
        List<Card> chosen = budget.choose(cards, this::isNews, this::listed, isPoll);
        Turn turn = new Turn(
                project, forge, services, secrets, chosen.isEmpty() ? "" : repositories.fetch(project), pageUrl, leads);
        for (Card card : chosen) {
            turn = turn.onTip(repositories.lastTip(name).orElseThrow());
            new PullRequestStep(turn, updates).take(card);
            budget.lookedAt(card, listed(card));
        }
        if (isPoll) {
            for (Pull pull : open) {
                if (watched.orphans().contains(pull.branch())) {
                    new PullRequestStep(turn, updates).close(pull, "deleted");
                }
            }
            closedOrphans = watched.orphans();
            pollIssues(turn);
        }
    }

    private void pollIssues(Turn turn) throws IOException {
        String label = settings.issueLabel();
        if (label != null) {
            issues.poll(
                    turn,
                    label,
                    watched().cards().stream()
                            .filter(card -> card.issue() != null
                                    && card.issue().watched()
                                    && card.issue().repository().equals(name))
                            .toList());
        }
    }

    /** Says how the forge's list of open pull requests shows a card's. */
    private String listed(Card card) {
        PullRequest known = card.pullRequest();
        return open.stream()
                .filter(pull -> known != null && pull.branch().equals(known.branch()))
                .map(pull -> pull.head() + " " + pull.updatedAt())
                .findFirst()
                .orElse("");
    }
}
