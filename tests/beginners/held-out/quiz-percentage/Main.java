import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);

        System.out.print("Questions on the quiz: ");
        int questions = input.nextInt();
        System.out.print("Correct answers: ");
        int correct = input.nextInt();

        double percent = correct / questions * 100;
        System.out.printf("You scored %.1f%%%n", percent);
        input.close();
    }
}
