import java.util.ArrayList;
import java.util.Collections;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        ArrayList<Double> marks = new ArrayList<>();
        System.out.print("Difficulty: ");
        double difficulty = in.nextDouble();
        System.out.print("Marks of the five judges: ");
        for (int i = 0; i < 5; i++) {
            marks.add(in.nextDouble());
        }

        // the lowest and the highest mark do not count
        Collections.sort(marks);
        marks.remove(0);
        marks.remove(marks.size() - 1);

        double sum = 0;
        for (int i = 0; i < marks.size(); i++) {
            sum += marks.get(i);
        }
        System.out.println("Counted marks: " + marks);
        System.out.printf("Dive score: %.2f%n", sum * difficulty);
    }
}
