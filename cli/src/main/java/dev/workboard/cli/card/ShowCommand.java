package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.cli.terminal.AcceptanceLines;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CheckLine;
import dev.workboard.cli.terminal.HostLines;
import dev.workboard.client.Backend;
import dev.workboard.client.CardFinder;
import dev.workboard.client.PlainText;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.client.follow.BlockReason;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Status;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.PullRequestView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Show a card, with its notes, its acceptance tests and the checks of its change.")
public final class ShowCommand extends CardCommand {
    @Option(names = "--at", paramLabel = "WHEN", description = "As it was at " + MomentOption.FORMS)
    @Nullable
    String at;

    @Override
    protected void run(Backend backend) {
        Reply<CardView> answer = at == null
                ? backend.cards().find(card)
                : backend.call(
                        Rpcs.CARD,
                        MomentOption.at(at, params().put("id", backend.cards().idEvenIfDeleted(card))));
        print(answer, shown -> {
            printLine(CardFinder.summaryOf(answer));
            describe(backend, shown);
        });
    }

    private void describeChange(ChangeView change) {
        change.checks().forEach(check -> terminal.print(CheckLine.of(check)));
        if (change.tests() != null) {
            terminal.print(CheckLine.counts(change.tests()));
        }
        if (change.state() == CardChange.State.IN_REVIEW && change.needsPerson() != null) {
            terminal.print(PlainText.oneLine("It needs a person. " + change.needsPerson()));
        }
        if (change.revertedBy() != null) {
            terminal.print("It was reverted by the commit " + PlainText.shortId(change.revertedBy()) + ".");
        }
        PullRequestView pull = change.pullRequest();
        if (pull != null) {
            terminal.print(("Pull request: " + pull.url() + " (" + Text.word(pull.state()) + "). "
                            + requireNonNullElse(pull.waitsFor(), ""))
                    .strip());
            pull.ci()
                    .forEach(result -> terminal.print(
                            "CI " + Text.word(result.state()) + ": " + PlainText.oneLine(result.name())));
        }
        if (change.obstacle() != null) {
            terminal.print("It is held:");
            change.obstacle().lines().forEach(line -> terminal.print("      " + line));
        } else if (change.waitsFor() == HoldCause.Kind.TURN) {
            terminal.print("It waits for its turn, while another card resolves a conflict in the same files.");
        }
    }

    private void describe(Backend backend, CardView shown) {
        if (shown.notes() != null) {
            terminal.print(shown.notes());
        }
        if (shown.question() != null) {
            terminal.print("It asks: " + shown.question().text());
        } else if (shown.status() == Status.BLOCKED) {
            terminal.print("It is blocked: " + BlockReason.of(shown));
        }
        AcceptanceLines.of(shown.acceptance()).forEach(terminal::print);
        if (shown.change() != null) {
            describeChange(shown.change());
        }
        Hosts hosts = requireNonNullElse(shown.hosts(), Hosts.NONE);
        HostLines.of(hosts.reached(), hosts.refused()).forEach(terminal::print);
        if (Boolean.TRUE.equals(hosts.truncated())) {
            terminal.print("There were more hosts than these.");
        }
        if (shown.partOf() != null) {
            terminal.print("It is a part of " + PlainText.shortId(shown.partOf().value()) + ".");
        }
        if (shown.parts() != null) {
            Double cost = shown.partsUsage() == null ? null : shown.partsUsage().costUsd();
            terminal.print(shown.parts().done() + " of its "
                    + shown.parts().total() + " parts are done."
                    + (cost != null ? " They have cost " + Dollars.format(Dollars.toMicros(cost)) + "." : ""));
            if (at == null) {
                backend.cards().partsOf(shown.id().value()).forEach(part -> terminal.print("  " + CardLine.of(part)));
            }
        }
    }
}
