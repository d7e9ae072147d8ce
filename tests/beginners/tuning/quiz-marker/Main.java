import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        String[] questions = {"Capital of Italy?", "Colour of a ripe banana?", "Largest ocean?", "Frozen water is called?"};
        String[] answers = {"rome", "yellow", "pacific", "ice"};
        int score = 0;

        for (int i = 0; i < questions.length; i++) {
            System.out.print(questions[i] + " ");
            String reply = scan.nextLine();
            if (reply.equals(answers[i])) {
                System.out.println("Correct!");
                score = score++;
            } else {
                System.out.println("No, it is " + answers[i]);
            }
        }
        System.out.println("You scored " + score + " out of " + questions.length);
    }
}
