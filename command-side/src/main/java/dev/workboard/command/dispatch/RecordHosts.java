package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.RunEvent;

/** Records the hosts that a run has asked for. That counts even after the run has ended its card, since its worker may still be running. */
public record RecordHosts(CardId cardId, Hosts hosts) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.find(Card.STREAM, cardId.value());
        if (card == null || card.runs().hosts().plus(hosts).equals(card.runs().hosts())) {
            return false;
        }
        Hosts known = card.runs().hosts();
        Hosts fresh = new Hosts(
                Values.without(hosts.reached(), known.reached()::contains),
                Values.without(hosts.refused(), known.refused()::contains),
                hosts.truncated());
        CardWrite.of(call, card).add(new RunEvent.HostsContacted(fresh)).commit();
        return true;
    }
}
