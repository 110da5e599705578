package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The automation job of each board that has a card of one of these sessions. It writes nothing. */
public record FindAutomations(List<String> sessionKeys) implements Command<Map<BoardId, String>> {
    @Override
    public Map<BoardId, String> run(Call call) {
        Map<BoardId, String> jobs = new HashMap<>();
        for (String key : sessionKeys) {
            for (Card card : SessionFollower.cardsOf(call, key)) {
                Board board = call.findBoard(card.board());
                if (!card.archived() && board != null && board.settings().automationJobId() != null) {
                    jobs.put(board.id(), board.settings().automationJobId());
                }
            }
        }
        return jobs;
    }
}
