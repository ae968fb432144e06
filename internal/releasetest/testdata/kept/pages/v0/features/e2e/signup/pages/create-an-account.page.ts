import { expect } from '@playwright/test';
import { PageObject } from '../../support.js';

// The steps of: Create an account
// This file is yours. Keep each Step comment above its method: qagen finds it by that.
export class CreateAnAccountPage extends PageObject {
  // Step: When the password is {number} characters long
  async passwordIsCharactersLong(length: number): Promise<void> {
    this.unwritten(); // qagen:unwritten
  }

  // Step: Then the password is accepted
  async expectPasswordIsAccepted(): Promise<void> {
    this.unwritten(); // qagen:unwritten
  }

  // Step: When the visitor confirms the email
  async visitorConfirmsTheEmail(): Promise<void> {
    this.unwritten(); // qagen:unwritten
  }

  // Step: Then the system activates the account
  async expectSystemActivatesTheAccount(): Promise<void> {
    this.unwritten(); // qagen:unwritten
  }
}
