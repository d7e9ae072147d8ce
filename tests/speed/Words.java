import java.util.HashMap;
import java.util.Map;

/** Strings: builds texts, splits them, and counts their words. */
public class Words {
    public static void main(String[] args) {
        String[] syllables = {"ka", "lo", "mi", "ne", "tor", "su", "vin", "da"};
        Map<String, Integer> counts = new HashMap<>();
        int seed = 7, vowels = 0;
        for (int line = 0; line < 250_000; line++) {
            StringBuilder text = new StringBuilder();
            for (int part = 0; part < 30; part++) {
                seed = seed * 1103515245 + 12345;
                text.append(syllables[seed >>> 29]).append(part % 3 == 2 ? " " : "");
            }
            for (String word : text.toString().split(" ")) {
                counts.merge(word.toUpperCase() + line % 10, 1, Integer::sum);
                for (int i = 0; i < word.length(); i++) {
                    vowels += "aeiou".indexOf(word.charAt(i)) >= 0 ? 1 : 0;
                }
            }
        }
        System.out.println(counts.size() + " " + vowels);
    }
}
