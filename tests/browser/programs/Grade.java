import java.util.Scanner;

public class Grade {
    private static String grade(int score) {
        if (score > 90) {
            return "A";
        } else if (score >= 80) {
            return "B";
        }
        return "F";
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Score? ");
        int score = in.nextInt();
        System.out.println("Grade: " + grade(score));
    }
}
