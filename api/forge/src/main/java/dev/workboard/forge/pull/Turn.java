package dev.workboard.forge.pull;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.forge.api.Forge;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.node.config.SecretValues;
import java.net.URLEncoder;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * What one turn of a repository works with.
 *
 * @param tip the target branch's, as it was last fetched
 * @param pageUrl where people reach Workboard's page
 */
public record Turn(
        Project project,
        Forge forge,
        GateServices services,
        SecretValues secrets,
        String tip,
        String pageUrl,
        BooleanSupplier leads) {
    public Turn onTip(String newer) {
        return new Turn(project, forge, services, secrets, newer, pageUrl, leads);
    }

    ForgeSettings settings() {
        return requireNonNull(project.settings().forge());
    }

    String target() {
        return project.settings().branch();
    }

    Repositories repositories() {
        return services.repositories();
    }

    public String urlOf(Card card) {
        return pageUrl + "/workboard/" + card.board() + "?card="
                + URLEncoder.encode(card.id().value(), UTF_8);
    }

    public <R> R send(Command<R> command) {
        return services.writer().send(command, Repositories.ACTOR).join();
    }

    /** Sends a command in the name of a person on the forge. */
    public <R> R sendAs(String login, Command<R> command) {
        return services.writer()
                .send(
                        command,
                        new Actor(
                                Actor.Type.OPERATOR, login, Text.word(settings().kind())))
                .join();
    }

    /** Ends the turn if another node has taken the lead, so that two never write to the forge. */
    public void requireLead() {
        if (!leads.getAsBoolean()) {
            throw new CancellationException();
        }
    }
}
