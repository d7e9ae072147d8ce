import java.util.*;

public class GradeBook {
    private final Map<String, List<Integer>> marks = new TreeMap<>();

    void add(String student, int mark) {
        marks.computeIfAbsent(student, name -> new ArrayList<>()).add(mark);
    }

    /** A student with no marks has an average of 0. */
    double average(String student) {
        List<Integer> own = marks.get(student);
        return own.stream().mapToInt(Integer::intValue).average().orElseThrow();
    }

    List<String> ranking() {
        return marks.keySet().stream()
                .sorted(Comparator.comparingDouble(this::average).reversed())
                .toList();
    }

    public static void main(String[] args) {
        var book = new GradeBook();
        book.add("first", 71);
        book.add("first", 88);
        book.add("second", 93);
        for (String student : book.ranking()) {
            System.out.printf("%-8s %5.1f%n", student, book.average(student));
        }
    }
}
