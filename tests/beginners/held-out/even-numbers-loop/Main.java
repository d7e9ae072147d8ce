import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("Print even numbers up to: ");
		int max = sc.nextInt();
		int i = 1;
		do {
			System.out.print(i + " ");
			i += 2;
		} while (i <= max)
		System.out.println();
	}
}
