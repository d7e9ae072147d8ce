import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Your age: ");
        int age = sc.nextInt();

        if (age => 18) {
            String message = "You can vote.";
        }
        else {
            String message = "You can vote in " + (18 - age) + " years.";
        }
        System.out.println(message);
    }
}
