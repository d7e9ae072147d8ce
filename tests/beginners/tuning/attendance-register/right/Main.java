import java.util.Scanner;

public class Main
{
	public static void main(String[] args)
	{
		Scanner input = new Scanner(System.in);
		System.out.print("Register (P = present, A = absent): ");
		String record = input.nextLine();
		int present = 0;

		for (int i = 0; i < record.length(); i++)
		{
			if (record.charAt(i) == 'P')
				present++;
		}
		double percent = 100.0 * present / record.length();

		System.out.printf("Attendance: %.1f%%%n", percent);
		if (percent < 75)
			System.out.println("Not allowed to sit the exam");
		else
			System.out.println("Allowed to sit the exam");
	}
}
