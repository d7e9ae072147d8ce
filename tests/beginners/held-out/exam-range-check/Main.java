import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Mark out of 100: ");
        int mark = input.nextInt();

        if (0 <= mark <= 100) {
            int lost = mark - 100;
            System.out.println("You lost " + lost + " marks.");
        } else {
            System.out.println("Invalid mark.");
        }
    }
}
