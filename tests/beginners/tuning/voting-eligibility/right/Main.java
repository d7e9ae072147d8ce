import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Your age: ");
        int age = sc.nextInt();

        String message;
        if (age >= 18) {
            message = "You can vote.";
        }
        else {
            message = "You can vote in " + (18 - age) + " years.";
        }
        System.out.println(message);
    }
}
