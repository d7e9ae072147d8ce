import java.util.Map;
import java.util.TreeMap;

public class Tally {
    static Map<String, Integer> count(String text) {
        Map<String, Integer> counts = new TreeMap<>();
        for (String word : text.split(" ")) {
            int before = counts.getOrDefault(word, 0);
            if (!word.isEmpty()) {
                counts.put(word, before + 1);
            }
        }
        return counts;
    }
}
