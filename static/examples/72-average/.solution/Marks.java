public class Marks {
    static double average(int[] marks) {
        if (marks.length == 0) {
            return 0;
        }
        int total = 0;
        for (int i = 0; i < marks.length; i++) {
            total += marks[i];
        }
        return (double) total / marks.length;
    }
}
