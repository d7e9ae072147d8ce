// Repair: Add `kept.add(word);` after `last = word;`.
public class MissingCall {
    static java.util.List<String> withoutRepeats(String... words) {
        java.util.List<String> kept = new java.util.ArrayList<>();
        String last = "";
        for (String word : words) {
            if (!word.equals(last)) {
                last = word;
            }
        }
        return kept;
    }

    public static void main(String[] args) {
        assert withoutRepeats("a", "a", "b").toString().equals("[a, b]");
    }
}
