package dev.workboard.projection;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Splits text into the words that search compares, the same way for cards and for queries. Case, width and the accents of
 * European scripts do not count. In scripts that put no spaces between words each character is a word, so that any run
 * of them can be found as a phrase.
 */
public final class Tokenizer {
    private static final String UNSPACED =
            "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}\\u30FC";
    private static final Pattern WORD = Pattern.compile(
            "[a-z0-9]++(?![^\\x00-\\x7F])|[" + UNSPACED + "\\p{So}]|[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]+");
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F\\uFE00-\\uFE0F]");

    /** Letters that Unicode does not take apart into a base and an accent. */
    private static final Map<String, String> BASES =
            Map.of("Ł", "L", "Ø", "O", "Đ", "D", "Ð", "D", "Ħ", "H", "Ŧ", "T", "Æ", "AE", "Œ", "OE");

    private static final Pattern COMPOUND = Pattern.compile(String.join("|", BASES.keySet()));

    private Tokenizer() {}

    /** The words, separated by spaces. */
    public static String of(String text) {
        StringBuilder words = new StringBuilder(text.length());
        boolean inWord = false;
        // Most text is ASCII, for which this loop gives the same words as the pattern in a tenth of the time.
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter >= 128) {
                return ofAnyScript(text);
            }
            boolean belongs = Character.isLetterOrDigit(letter);
            if (belongs) {
                words.append(inWord || words.isEmpty() ? "" : " ").append(Character.toLowerCase(letter));
            }
            inWord = belongs;
        }
        return words.toString();
    }

    private static String ofAnyScript(String text) {
        return WORD.matcher(unaccented(text).toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(joining(" "));
    }

    private static String unaccented(String text) {
        String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        return COMPOUND.matcher(Normalizer.normalize(bare, Normalizer.Form.NFC).toUpperCase(Locale.ROOT))
                .replaceAll(letter -> BASES.get(letter.group()));
    }
}
