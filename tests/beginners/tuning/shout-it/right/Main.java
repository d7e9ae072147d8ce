import java.util.Scanner;

public class Main {

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.println("Say something:");
        String text = scanner.nextLine();
        text = text.toUpperCase();
        System.out.println(text + "!!!");
    }

}
